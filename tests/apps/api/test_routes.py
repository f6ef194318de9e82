"""Every API route, as each kind of caller. A route that is not in the table fails the test."""

import re
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from drf_spectacular.generators import EndpointEnumerator

from apps.api import urls
from apps.arrays.definitions import create_array
from apps.arrays.instruments import create_instrument
from apps.arrays.presets import PRESETS
from apps.bin.binning import move_to_bin
from apps.datasets.datasets import create_dataset
from apps.datasets.loading import measurements_of
from apps.datasets.selection import samples_of
from apps.jobs.queue import cancel_job
from apps.runs.runs import load_result, rerun
from apps.runs.shares import create_share
from apps.teams.invitations import invite
from apps.teams.members import create_team
from apps.teams.models import Membership
from apps.teams.tokens import create_token
from osmia.analyses import build_report
from osmia.report.blocks import Figure, Table

ROLES = ("instrument", "viewer", "member", "owner")
PUBLIC = {("GET", "schema/"), ("GET", "docs/")}
ARRAY = {"name": "New", "kind": "vector", "channels": [{"name": "a"}]}
CURVE = {"sample": "new", "channels": ["1", "2", "3"], "values": [[1, 2, 3], [2, 3, 4]]}
NAME = {"name": "New"}
FILES = {"files": b"label,a,b\nmint,1,2\nrose,3,4\n"}

# The lowest role that may, the request, and its body. <angles> stand for the team's rows.
ROUTES = [
    ("viewer", "GET team/", None),
    ("owner", "PATCH team/", NAME),
    ("viewer", "GET members/", None),
    ("owner", "PATCH members/<membership>/", {"role": "viewer"}),
    ("owner", "DELETE members/<membership>/", None),
    ("owner", "GET invitations/", None),
    ("owner", "POST invitations/", {}),
    ("owner", "DELETE invitations/<invitation>/", None),
    ("viewer", "GET tokens/", None),
    ("viewer", "POST tokens/", NAME),
    ("owner", "DELETE tokens/<token>/", None),
    ("viewer", "GET arrays/", None),
    ("viewer", "GET arrays/presets/", None),
    ("member", "POST arrays/", ARRAY),
    ("viewer", "GET arrays/<array>/", None),
    ("member", "PUT arrays/<spare_array>/", ARRAY),
    ("member", "DELETE arrays/<spare_array>/", None),
    ("viewer", "GET arrays/<array>/versions/", None),
    ("viewer", "GET instruments/", None),
    ("member", "POST instruments/", {"name": "Unit", "array": "<array>"}),
    ("viewer", "GET instruments/<instrument>/", None),
    ("member", "PATCH instruments/<instrument>/", NAME),
    ("member", "DELETE instruments/<instrument>/", None),
    ("member", "POST instruments/<instrument>/token/", None),
    ("viewer", "GET datasets/", None),
    ("member", "POST datasets/", NAME),
    ("viewer", "GET datasets/<dataset>/", None),
    ("member", "PATCH datasets/<dataset>/", NAME),
    ("member", "DELETE datasets/<dataset>/", None),
    ("viewer", "GET datasets/<dataset>/attributes/", None),
    ("viewer", "GET datasets/<dataset>/samples/", None),
    ("viewer", "GET datasets/<dataset>/samples/csv/", None),
    ("viewer", "GET datasets/<dataset>/samples/readings/", None),
    ("member", "POST datasets/<dataset>/samples/edit/", {"where": {}, "set": {"role": "blank"}}),
    ("member", "POST datasets/<dataset>/samples/bin/", {"where": {}}),
    ("viewer", "GET datasets/<dataset>/measurements/", None),
    ("member or instrument", "POST datasets/<dataset>/measurements/", CURVE),
    ("viewer", "GET datasets/<dataset>/archive/", None),
    ("viewer", "GET datasets/<dataset>/imports/", None),
    ("member", "POST datasets/<dataset>/imports/", FILES),
    ("member", "POST datasets/<dataset>/imports/preview/", FILES),
    ("viewer", "GET imports/<import>/", None),
    ("viewer", "GET imports/<import>/originals/", None),
    ("member", "POST imports/<import>/cancel/", None),
    ("member", "DELETE imports/<import>/", None),
    ("viewer", "GET samples/<sample>/", None),
    ("member", "PATCH samples/<sample>/", {"excluded": True}),
    ("member", "DELETE samples/<sample>/", None),
    ("viewer", "GET measurements/<measurement>/", None),
    ("viewer", "GET snapshots/", None),
    ("viewer", "GET snapshots/<snapshot>/", None),
    ("viewer", "GET snapshots/<snapshot>/samples/", None),
    ("viewer", "GET runs/", None),
    ("member", "POST runs/", {"dataset": "<dataset>", "spec": {}}),
    ("viewer", "GET runs/<run>/", None),
    ("member", "PATCH runs/<run>/", NAME),
    ("member", "DELETE runs/<run>/", None),
    ("member", "POST runs/<waiting_run>/cancel/", None),
    ("member", "POST runs/<run>/rerun/", {}),
    ("viewer", "GET runs/<run>/predictions/", None),
    ("viewer", "GET runs/<run>/report/", None),
    ("viewer", "GET runs/<run>/tables/", None),
    ("viewer", "GET runs/<run>/tables/<table>/", None),
    ("viewer", "GET runs/<run>/figures/", None),
    ("viewer", "GET runs/<run>/figures/<figure>/", None),
    ("member", "GET runs/<run>/shares/", None),
    ("member", "POST runs/<run>/shares/", {}),
    ("member", "GET shares/", None),
    ("member", "DELETE shares/<share>/", None),
    ("viewer", "GET bin/", None),
    ("owner", "POST bin/empty/", None),
    ("viewer", "GET bin/<kind>/<binned>/", None),
    ("member", "POST bin/<kind>/<binned>/restore/", None),
    ("owner", "POST bin/<kind>/<binned>/purge/", {}),
]


@pytest.fixture
def world(api, owner, dataset, run, django_user_model):
    colleague = django_user_model.objects.create_user("colleague")
    membership = Membership.objects.create(team=owner.team, user=colleague, role="member")
    array, sample = dataset.arrays.get(), samples_of(dataset).first()
    instrument, instrument_token = create_instrument(owner, array, "Unit 1")
    binned = create_dataset(owner, "Old")
    move_to_bin(owner, binned)
    blocks = [b for section in build_report(load_result(run)).sections for b in section.blocks]
    upload = {"files": SimpleUploadedFile("table.csv", FILES["files"])}
    api(owner).post(f"/api/v1/datasets/{dataset.pk}/imports/", upload, format="multipart")
    cancel_job(owner, dataset.imports.get().job)
    rows = {
        "import": dataset.imports.get(),
        "membership": membership,
        "invitation": invite(owner, "member")[0],
        "token": create_token(owner, "Laptop")[0],
        "array": array,
        "spare_array": create_array(owner, PRESETS["mq"]),
        "instrument": instrument,
        "dataset": dataset,
        "sample": sample,
        "measurement": measurements_of([sample]).get(),
        "snapshot": run.snapshot,
        "run": run,
        "waiting_run": rerun(owner, run),
        "share": create_share(owner, run),
        "binned": binned,
    }
    names = {kind.__name__.lower(): kind for kind in (Table, Figure)}
    values = {name: row.pk for name, row in rows.items()} | {
        name: next(b.name for b in blocks if isinstance(b, kind)) for name, kind in names.items()
    }
    return SimpleNamespace(values={**values, "kind": "dataset"}, instrument=instrument_token)


def send(client, request, body, values):
    """Each request is undone, so that all meet the same world."""
    method, path = re.sub(r"<(\w+)>", lambda found: str(values[found[1]]), request).split()
    if body is not None:
        body = {k: values[v[1:-1]] if str(v).startswith("<") else v for k, v in body.items()}
    options = {}
    if body == FILES:
        body, options = (
            {"files": SimpleUploadedFile("table.csv", body["files"])},
            {"format": "multipart"},
        )
    with transaction.atomic():
        response = getattr(client, method.lower())(f"/api/v1/{path}", body, **options)
        transaction.set_rollback(True)
    return response


def test_the_table_has_every_route():
    found = EndpointEnumerator(urls.urlpatterns).get_api_endpoints()
    routes = {(method, re.sub(r"\{\w+\}", "*", path[1:])) for path, _, method, _ in found}
    listed = {tuple(re.sub(r"<\w+>", "*", request).split()) for _, request, _ in ROUTES}
    assert routes == listed | PUBLIC


def test_each_role_may_do_exactly_what_the_table_says(api, world, owner, member, viewer):
    clients = dict(zip(ROLES, map(api, (world.instrument, viewer, member, owner)), strict=True))
    for lowest, request, body in ROUTES:
        for role, client in clients.items():
            status = send(client, request, body, world.values).status_code
            if role in lowest or ROLES.index(role) > ROLES.index(lowest.split()[0]):
                assert status in (200, 201, 202, 204), (role, request)
            else:
                # Other people's tokens are not even listed to those who may not revoke them.
                hidden = request == "DELETE tokens/<token>/" and role != "instrument"
                assert status == (404 if hidden else 403), (role, request)


def test_an_outsider_finds_nothing_by_path_by_body_or_in_a_list(api, world, outsider):
    client = api(outsider)
    for _, request, body in ROUTES:
        response = send(client, request, body, world.values)
        if "<" in request + str(body):
            assert response.status_code == 404, request
        elif "results" in (shown := response.data or {}):
            assert all(row.get("username") == "outsider" for row in shown["results"]), request


def test_a_token_does_not_reach_its_owners_other_teams(api, world, owner):
    other = create_team(owner.user, "Second lab")
    client = api(type(owner).of(owner.user, other.slug))
    for _, request, body in ROUTES:
        if "<" in request + str(body):
            assert send(client, request, body, world.values).status_code == 404, request


def test_nothing_answers_without_a_valid_token_not_even_with_a_session(api, world, owner):
    client = api("osmia_wrong")
    client.force_login(owner.user)
    for _, request, body in ROUTES:
        response = send(client, request, body, world.values)
        assert response.status_code == 401, request
        assert response.json()["error"]["code"] == "unauthenticated"
