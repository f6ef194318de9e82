"""The settings of the search for what matters."""

from typing import Literal

from pydantic import Field

from osmia.analyses.supervised.spec import StudySpec
from osmia.settings import hints

_KINDS = {"guess": "Judge by its values", "classes": "Classes", "quantity": "A quantity"}


class WhatMattersSpec(StudySpec):
    analysis: Literal["what-matters"] = "what-matters"
    target: str = Field(
        "label", title="To predict", json_schema_extra=hints(primary=True, choose="attribute")
    )
    kind: Literal["guess", "classes", "quantity"] = Field(
        "guess",
        title="The target holds",
        description="Text, and codes such as 1, 2, 3, are taken for classes.",
        json_schema_extra=hints(choices=_KINDS),
    )

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target,)
