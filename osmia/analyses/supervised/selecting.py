"""The settings that the selection and the fusion analyses share."""

from pydantic import Field

from osmia.analyses.supervised.spec import Permutations, StudySpec
from osmia.recipes.classifiers import LDA, Classifier
from osmia.recipes.recipe import ClassificationRecipe
from osmia.recipes.steps import Standardise, Step
from osmia.settings import hints
from osmia.signals.features import Features

FIRST_STEPS = (Standardise(clip=4),)


class SelectingSpec(StudySpec):
    target: str = Field(
        "label", title="Tell apart", json_schema_extra=hints(primary=True, choose="attribute")
    )
    level: bool = Field(
        False,
        title="Use the absolute level",
        description="It often scores higher, but it also carries the day of measuring.",
    )
    features: Features = Field(Features(baseline="automatic"), title="Features to choose from")
    model: Classifier = Field(LDA(), title="Classifier")
    permutations: Permutations = 0

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target,)

    def recipe(self, *steps: Step, name: str = "") -> ClassificationRecipe:
        """The features, standardised, then `steps`, then the classifier."""
        features = self.features.but(
            baseline="level" if self.level else self.features.baseline,
            corrections=self.corrections or self.features.corrections,
        )
        return ClassificationRecipe(
            name=name, features=features, steps=(*FIRST_STEPS, *steps), model=self.model
        )
