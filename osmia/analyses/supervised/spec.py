"""The settings that classification and quantification share."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag

from osmia.analyses.analysis import Spec
from osmia.findings import name_some
from osmia.recipes.presets import Preset
from osmia.recipes.recipe import Recipe
from osmia.settings import hints
from osmia.signals.features import CORRECTIONS, Correction, TimeWindow
from osmia.validation.schemes import Validation

Permutations = Annotated[
    int,
    Field(
        ge=0,
        le=999,
        title="Permutation test",
        description="How often to repeat the run with shuffled labels. 99 is usual.",
    ),
]


def named_or_spelled_out(presets: Mapping[str, Preset], recipe: type[Recipe]) -> Any:
    """The type of a field that takes a preset's name or a whole recipe."""

    def known(name: str) -> str:
        if name not in presets:
            raise ValueError(f"There is no preset {name}. Choose one of {name_some(presets, 50)}.")
        return name

    choices = [
        {"value": name, "title": preset.title, "description": preset.description}
        for name, preset in presets.items()
    ]
    named = Field(title="Preset", json_schema_extra=hints(choices=choices))
    return Annotated[
        Annotated[str, AfterValidator(known), named, Tag("<preset>")]
        | Annotated[recipe, Tag("<steps>")],
        Discriminator(lambda given: "<preset>" if isinstance(given, str) else "<steps>"),
    ]


class StudySpec(Spec):
    """Which samples, which part of them, and how they are split."""

    arrays: tuple[str, ...] = Field(
        (),
        title="Arrays",
        description="Empty: all of them together.",
        json_schema_extra=hints(choose="array"),
    )
    level: bool = Field(
        False,
        title="Let Auto use the absolute level",
        description="It often scores higher, but it also carries the day of measuring.",
    )
    corrections: tuple[Correction, ...] = Field(
        (), max_length=2, title="Corrections", json_schema_extra=hints(choices=CORRECTIONS)
    )
    validation: Validation = Field(Validation(), title="Validation")

    @property
    def targets(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def subject(self) -> str:
        return name_some(self.targets, 3)

    def attributes_used(self) -> list[str]:
        named = (*self.targets, self.validation.group, self.validation.by)
        return [name for name in named if name]


class SupervisedSpec(StudySpec):
    presets: ClassVar[Mapping[str, Preset]]
    recipe: Any
    compare: tuple[Any, ...]
    effort: Literal["quick", "thorough"] = Field(
        "quick",
        title="Auto's effort",
        description="Thorough tries more features and settings, and takes a few times longer.",
        json_schema_extra=hints(choices={"quick": "Quick", "thorough": "Thorough"}),
    )
    windows: tuple[TimeWindow, ...] = Field(
        (), max_length=8, title="Windows", description="Each recipe is tried on each window."
    )
    permutations: Permutations = 0

    @property
    def subject(self) -> str:
        chosen = self.presets[self.recipe] if isinstance(self.recipe, str) else self.recipe
        return f"{super().subject}, {chosen.title}"
