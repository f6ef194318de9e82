"""The shape that every analysis has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from osmia.data import Samples
from osmia.report import Report
from osmia.result import Result
from osmia.settings import Settings


class Spec(Settings):
    """Subclasses narrow `analysis` to their own name, and give the rest working defaults."""

    analysis: str
    seed: int = Field(
        0, ge=0, lt=2**31, title="Seed", description="The same seed gives the same result."
    )

    @property
    def subject(self) -> str:
        """What sets this run apart from others of its analysis, in a few words."""
        return ""

    def attributes_used(self) -> list[str]:
        """The attributes that this names. Readers keep such columns out of the sensors."""
        return []


@dataclass(frozen=True)
class Analysis:
    """`plan` gives a study and its parts, the same for the same samples and spec.

    `compute(study, part)` runs on any thread, in any order, and changes neither.
    `combine(study, outputs)` gets the outputs in the order of the parts.
    """

    title: str
    question: str
    spec: type[Spec]
    plan: Callable[[Samples, Any], tuple[Any, Sequence[Any]]]
    compute: Callable[[Any, Any], Any]
    combine: Callable[[Any, list[Any]], Result]
    report: Callable[[Result], Report]
