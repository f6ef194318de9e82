"""How a score is earned."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from osmia.data import as_text
from osmia.settings import Settings, hints

SCHEMES = {
    "kfold": "Repeated k-fold",
    "leave-one-out": "Leave one sample or group out",
    "leave-one-level-out": "Leave one concentration out",
    "random-split": "Repeated random split",
    "holdout": "Hold out chosen values of an attribute",
    "forward": "Forward in time",
}
TRAINING = {
    "earlier": "All earlier periods",
    "previous": "The previous period",
    "first": "The first period",
}


def _as_text(given: Any) -> Any:
    return as_text(given) if isinstance(given, int | float) else given


class Validation(Settings):
    scheme: Literal[
        "kfold", "leave-one-out", "leave-one-level-out", "random-split", "holdout", "forward"
    ] = Field("kfold", title="Scheme", json_schema_extra=hints(choices=SCHEMES))
    folds: int = Field(
        5, ge=2, le=100, title="Folds", json_schema_extra=hints(when={"scheme": ["kfold"]})
    )
    repeats: int | None = Field(
        None,
        ge=1,
        le=200,
        title="Repeats",
        description="Empty: ten for small studies, fewer for large ones.",
        json_schema_extra=hints(when={"scheme": ["kfold", "random-split"]}),
    )
    test_share: float = Field(
        0.3,
        ge=0.05,
        le=0.9,
        title="Share tested",
        json_schema_extra=hints(when={"scheme": ["random-split"]}),
    )
    by: str | None = Field(
        None,
        title="By attribute",
        json_schema_extra=hints(choose="attribute", when={"scheme": ["holdout", "forward"]}),
    )
    test: tuple[Annotated[str, BeforeValidator(_as_text)], ...] = Field(
        (), title="Values to test on", json_schema_extra=hints(when={"scheme": ["holdout"]})
    )
    train: Literal["earlier", "previous", "first"] = Field(
        "earlier",
        title="Train on",
        json_schema_extra=hints(choices=TRAINING, when={"scheme": ["forward"]}),
    )
    group: str | None = Field(
        None,
        title="Replicates share this attribute",
        description="They stay together in every split. Empty: the dataset's own choice.",
        json_schema_extra=hints(choose="attribute"),
    )
    ignore_groups: bool = Field(
        False,
        title="Split replicates anyway",
        description="Only to reproduce a published protocol: it inflates the score.",
    )

    @model_validator(mode="after")
    def _has_what_the_scheme_needs(self) -> Self:
        if self.scheme in ("holdout", "forward") and not self.by:
            raise ValueError(f"The scheme {self.scheme} needs the attribute to split by (by).")
        if self.scheme == "holdout" and not self.test:
            raise ValueError(f"Name the values of {self.by} to test on (test).")
        if self.group and self.ignore_groups:
            raise ValueError("Either name a group or split replicates, not both.")
        return self
