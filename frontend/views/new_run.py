"""Starting an analysis: by one button, or from the form that its spec draws."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.datasets.models import Dataset
from apps.datasets.selection import samples_of
from apps.runs.models import Run
from apps.runs.runs import submit_run
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import go_back, team_page
from frontend.attributes import choices_in
from frontend.query import filter_in, selection_in, whole_numbers
from frontend.schema_form import SchemaForm
from frontend.targets import array_to_start_with, likely_targets
from osmia.analyses import NAMES, Spec, get_analysis, parse_spec
from osmia.errors import InputError


@team_page(Role.MEMBER)
@require_POST
def with_defaults(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    """Unless an `analysis` is named, predicts what the dataset is about. Asks if in doubt."""
    dataset = access.get(Dataset, pk)
    if "analysis" in request.POST:
        given, clear = {"analysis": request.POST["analysis"]}, True
    else:
        given, clear = _likeliest(dataset)
    spec = parse_spec(given)
    if not (clear and set(spec.attributes_used()) <= set(dataset.attribute_types)):
        messages.info(request, "Check which attribute to analyse, then press Run.")
        form = reverse("new-run", args=[access.team.slug, pk], query={"analysis": spec.analysis})
        return redirect(form)
    in_passing = "stay" in request.POST
    run = submit_run(access, dataset, spec.model_dump(mode="json"), automatic=in_passing)
    return go_back(request, access) if in_passing else redirect("run", access.team.slug, run.pk)


@team_page(Role.MEMBER)
def from_form(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    """The query may name an `analysis`, a run to be `like`, and a filter on the samples."""
    dataset = access.get(Dataset, pk)
    like = next((access.get(Run, n) for n in whole_numbers(request.GET.getlist("like"))), None)
    likeliest = next(likely_targets(dataset), None)
    usual = likeliest.analysis if likeliest else NAMES[0]
    chosen = like.analysis if like else request.GET.get("analysis", usual)
    analysis = get_analysis(chosen)
    choices = choices_in(dataset)
    target = likeliest.name if likeliest else ""
    initial = like.spec if like else _fitting_defaults(analysis.spec, choices, target)
    predicts = {"target", "arrays"} <= set(analysis.spec.model_fields)
    if array := predicts and not like and array_to_start_with(dataset):
        initial["arrays"] = [array]
    form = SchemaForm(analysis.spec, request.POST, initial=initial, choices=choices)
    selection = selection_in(request.GET)
    if spec := form.submitted():
        name = request.POST.get("name", "")
        try:
            run = submit_run(access, dataset, spec.model_dump(), name=name, selection=selection)
        except InputError as error:
            form.refuse(error)
        else:
            return redirect("run", access.team.slug, run.pk)
    context = {
        "dataset": dataset,
        "analyses": {name: get_analysis(name) for name in NAMES},
        "chosen": chosen,
        "like": like,
        "array": array,
        "form": form,
        "filter": filter_in(request.GET).urlencode(),
        "count": samples_of(dataset, selection).filter(excluded=False).count(),
    }
    return render(request, "frontend/runs/new.html", context)


def _likeliest(dataset: Dataset) -> tuple[dict[str, Any], bool]:
    """A spec, and whether it leaves no doubt about the attribute or the array."""
    targets = likely_targets(dataset)
    if (first := next(targets, None)) is None:
        return {}, False
    spec = {"analysis": first.analysis, "target": first.name}
    only_one = first.is_default or next(targets, None) is None
    return spec, only_one and not array_to_start_with(dataset)


def _fitting_defaults(
    spec: type[Spec], choices: dict[str, list[str]], target: str
) -> dict[str, Any]:
    """Where a default names an attribute that this dataset lacks, the likeliest that it has."""
    fitting: dict[str, Any] = {}
    for name, field in spec.model_fields.items():
        hints = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        offered = choices.get(str(hints.get("x-choose")))
        several = isinstance(field.default, tuple)
        named = field.default if several else [field.default] if field.default else []
        if name == "target" and named and target in (offered or ()):
            fitting[name] = [target] if several else target
        elif offered is not None and not set(named) <= set(offered):
            fitting[name] = offered[:1] if several else next(iter(offered), "")
    return fitting
