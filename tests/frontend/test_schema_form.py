from html.parser import HTMLParser
from typing import Annotated, Literal

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string
from pydantic import Field, model_validator

from frontend.schema_form import SchemaForm
from osmia.analyses import NAMES, get_analysis
from osmia.data import SensorArray
from osmia.errors import InputError
from osmia.settings import Settings, hints

CHOICES = {"attribute": ["label", "<b>x</b>"], "number": ["concentration"], "array": ["nose"]}


class Span(Settings):
    start: float = 0
    end: float | None = None

    @model_validator(mode="after")
    def _runs_forward(self):
        if self.end is not None and self.end <= self.start:
            raise ValueError("It must end after it starts.")
        return self


class Scale(Settings):
    step: Literal["scale"] = "scale"


class Project(Settings):
    step: Literal["project"] = "project"
    axes: int = Field(2, ge=1)


class Chain(Settings):
    steps: tuple[Annotated[Scale | Project, Field(discriminator="step")], ...] = ()


class Trial(Settings):
    target: str = Field("label", json_schema_extra=hints(primary=True, choose="attribute"))
    chains: tuple[Literal["quick", "slow"] | Chain, ...] = ("quick",)
    spans: tuple[Span, ...] = ()
    only: Span | None = None
    scheme: Literal["kfold", "holdout"] = "kfold"
    folds: int = Field(5, ge=2, json_schema_extra=hints(when={"scheme": ["kfold"]}))
    penalty: Literal["auto"] | float = "auto"
    shuffle: bool = True
    grid: tuple[float, ...] = (0.5, 2)
    names: tuple[str, ...] = ()
    costs: dict[str, float] = Field(default_factory=dict)


class Browser(HTMLParser):
    """Collects what a browser would post of a drawn form."""

    def __init__(self, form):
        super().__init__()
        self.posted = QueryDict(mutable=True)
        self.html = render_to_string("frontend/schema_form/form.html", {"form": form})
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self.menu = given["name"]
        elif tag == "option" and ("selected" in given or self.menu not in self.posted):
            self.posted[self.menu] = given["value"]
        elif tag == "input" and (given["type"] != "checkbox" or "checked" in given):
            self.posted.appendlist(given["name"], given["value"])

    def handle_data(self, text):
        if self.get_starttag_text().startswith("<textarea") and text.strip():
            self.posted[self.menu] = text


def post(form, changes=None, **initial):
    posted = Browser(form).posted
    for name, value in (changes or {}).items():
        posted.setlist(name, value if isinstance(value, list) else [value])
    return SchemaForm(form.model, posted, initial=initial, choices=CHOICES)


@pytest.fixture
def form():
    return SchemaForm(Trial, choices=CHOICES)


@pytest.mark.parametrize("model", [Trial, *(get_analysis(name).spec for name in NAMES)])
def test_an_untouched_form_gives_the_defaults(model):
    assert post(SchemaForm(model, choices=CHOICES)).submitted() == model()


@pytest.mark.parametrize(
    "given",
    [
        Trial(
            target="<b>x</b>",
            chains=("slow", "quick", Chain(steps=(Project(axes=3), Scale()))),
            spans=(Span(start=1, end=60), Span(start=0.1)),
            only=Span(end=9),
            penalty=1e-7,
            shuffle=False,
            grid=(1e-9, 3),
            names=("a, b", "01"),
            costs={"false alarm": 2.5},
        ),
        Trial(chains=(), scheme="holdout", target="since removed"),
        SensorArray(name="01", kind="curve", channels=[{"name": "1", "low": -1.5}], baseline_s=0),
    ],
)
def test_settings_come_back_from_their_form_unchanged(given):
    initial = given.model_dump(mode="json")
    form = SchemaForm(type(given), initial=initial, choices=CHOICES)
    assert "<b>" not in Browser(form).html
    assert post(form, **initial).submitted() == given


def test_a_redraw_submits_nothing(form):
    assert post(form, {"edit": "redraw"}).submitted() is None


def test_choices_are_ticked(form):
    assert post(form, {"form.chains.ticked": ["slow"]}).submitted().chains == ("slow",)


def test_numbers_are_parted_by_spaces_and_a_decimal_comma_is_not_guessed_at(form):
    assert post(form, {"form.grid": "1, 2.5 10;20"}).submitted().grid == (1, 2.5, 10, 20)
    doubtful = post(form, {"form.grid": "0,5"})
    assert doubtful.submitted() is None
    assert "write a half as 0.5" in doubtful.errors["form.grid"]


def test_rows_are_added_raised_and_removed(form):
    for row in range(3):
        form = post(post(form, {"edit": "add form.spans"}), {f"form.spans.{row}.start": str(row)})
    form = post(post(form, {"edit": "raise form.spans.2"}), {"edit": "remove form.spans.0"})
    assert post(form).submitted().spans == (Span(start=2), Span(start=1))


def test_steps_are_spelled_out_by_menus(form):
    form = post(post(form, {"edit": "add form.chains"}), {"edit": "add form.chains.1.steps"})
    form = post(form, {"edit": "redraw", "form.chains.1.steps.0": "1"})
    trial = post(form, {"form.chains.1.steps.0.1.axes": "4"}).submitted()
    assert trial.chains == ("quick", Chain(steps=(Project(axes=4),)))


def test_a_field_that_does_not_matter_is_neither_shown_nor_checked(form):
    form = post(form, {"form.scheme": "holdout", "form.folds": "-1"})
    assert form.submitted() == Trial(scheme="holdout")
    assert "form.folds" not in Browser(form).posted


def test_errors_stand_at_their_fields_and_unfold_them(form):
    assert " open>" not in Browser(form).html
    form = post(post(form, {"edit": "add form.spans"}), {"edit": "add form.spans"})
    form = post(form, {"form.folds": "2.5", "form.spans.1.end": "-1"})
    assert form.submitted() is None
    assert form.errors == {
        "form.folds": "Enter a whole number.",
        "form.spans.1": "It must end after it starts.",
    }
    assert " open>" in Browser(form).html
    assert Browser(form).posted["form.folds"] == "2.5"


def test_a_refusal_by_a_service_stands_at_the_field_that_it_names(form):
    form.refuse(InputError("No such attribute.", field="target"))
    form.refuse(InputError("Too few samples."))
    assert form.errors == {"form.target": "No such attribute.", "form": "Too few samples."}
