"""The catalogue of steps between features and model. All are fitted inside the folds."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field
from sklearn.decomposition import PCA

from osmia.models import DiscriminantProjection, SignedLog, Standardiser
from osmia.recipes.selectors import Elimination, PercentileSelection, SequentialSelection
from osmia.settings import Settings


class Standardise(Settings):
    model_config = ConfigDict(title="Standardise")
    step: Literal["standardise"] = "standardise"
    clip: float | None = Field(
        None, gt=0, title="Clip at", description="Deviations from the median. Tames extreme rows."
    )

    def build(self, shape: tuple[int, ...]) -> Any:
        return Standardiser(self.clip)

    def __str__(self) -> str:
        return "standardisation" + (f" (clipped at {self.clip:g} deviations)" if self.clip else "")


class Logarithm(Settings):
    model_config = ConfigDict(title="Signed logarithm")
    step: Literal["log"] = "log"

    def build(self, shape: tuple[int, ...]) -> Any:
        return SignedLog()

    def __str__(self) -> str:
        return "a signed logarithm"


class PrincipalComponents(Settings):
    model_config = ConfigDict(title="Principal components (PCA)")
    step: Literal["pca"] = "pca"
    components: int = Field(2, ge=1, le=1_000, title="Components, at most")

    def build(self, shape: tuple[int, ...]) -> Any:
        solver = "covariance_eigh" if shape[0] > shape[1] else "full"
        return PCA(min(self.components, *shape), svd_solver=solver)

    def __str__(self) -> str:
        return f"PCA to at most {self.components} components"


class DiscriminantAxes(Settings):
    model_config = ConfigDict(title="Discriminant axes (LDA)")
    step: Literal["lda"] = "lda"
    components: int = Field(4, ge=1, le=1_000, title="Axes, at most")
    shrinkage: float | None = Field(
        0,
        ge=0,
        le=1,
        title="Shrinkage",
        description="0 is the textbook method; empty estimates it.",
    )

    def build(self, shape: tuple[int, ...]) -> Any:
        return DiscriminantProjection(self.components, self.shrinkage)

    def __str__(self) -> str:
        return f"LDA to at most {self.components} axes"


class Join(Settings):
    """The steps before this one are fitted to each array apart."""

    model_config = ConfigDict(title="Join the arrays, with equal weight")
    step: Literal["join"] = "join"

    def __str__(self) -> str:
        return "a join of the arrays, each prepared apart and given the same total variance"


Step = Annotated[
    Standardise
    | Logarithm
    | PrincipalComponents
    | DiscriminantAxes
    | PercentileSelection
    | SequentialSelection
    | Elimination
    | Join,
    Field(discriminator="step"),
]
