"""Every page, asked for by everyone. A route that is not listed here fails."""

from types import SimpleNamespace

import pytest
from django.db import transaction
from django.urls import URLResolver, reverse

from apps.arrays.instruments import create_instrument
from apps.bin.binning import move_to_bin
from apps.datasets.datasets import create_dataset
from apps.datasets.selection import samples_of
from apps.imports.drafts import create_draft
from apps.runs.runs import rerun
from apps.runs.shares import create_share
from apps.teams.invitations import invite
from apps.teams.models import Membership
from apps.teams.tokens import create_token
from frontend import urls

ROLES = ["viewer", "member", "owner"]
PUBLIC = {"sign-in", "sign-out", "invitation", "share", "plotly"}
PERSONAL = {"home", "password", "new-team"}
# Method, name, the least role, then the parts of the address: fields of `things`, or literal.
TEAM_ROUTES = """
    GET datasets viewer
    POST datasets member
    GET dataset viewer dataset
    GET dataset-health viewer dataset
    GET dataset-settings member dataset
    POST dataset-settings member dataset
    GET samples viewer dataset
    GET attribute-values viewer dataset
    POST change-samples member dataset
    GET find-sample viewer dataset
    GET export-samples viewer dataset 'readings'
    GET curves viewer dataset
    POST analyse member dataset
    GET new-run member dataset
    POST new-run member dataset
    GET sample viewer sample
    POST sample member sample
    GET runs viewer
    GET compare-runs viewer
    GET run viewer run
    GET run-row viewer run
    GET run-progress viewer run
    POST cancel-run member run
    POST rerun member run
    POST rename-run member run
    POST share-run member run
    GET run-order viewer
    GET arrays viewer
    GET new-array member
    POST new-array member
    GET array viewer array
    GET edit-array member array
    POST edit-array member array
    GET instruments viewer
    GET new-instrument member
    POST new-instrument member
    GET instrument viewer instrument
    POST instrument member instrument
    POST instrument-token member instrument
    POST rename-team owner
    GET members viewer
    POST change-role owner membership
    POST remove-member owner membership
    POST invite owner
    POST withdraw-invitation owner invitation
    GET tokens viewer
    POST revoke-token owner token
    GET shares member
    POST revoke-share member share
    POST delete member 'datasets' dataset
    GET bin viewer
    POST empty-bin owner
    POST restore member 'dataset' binned
    GET purge owner 'dataset' binned
    POST purge owner 'dataset' binned
    POST imports:begin member
    GET imports:new viewer dataset
    GET imports:export viewer dataset
    GET imports:detail member draft
    PUT imports:files member draft
    POST imports:edit member draft
    GET imports:offer member draft
    GET imports:progress viewer draft
    POST imports:cancel member draft
    POST imports:reopen member draft
    POST imports:discard member draft
    GET imports:originals viewer draft
"""
ROUTES = [line.split() for line in TEAM_ROUTES.strip().splitlines()]


def names_in(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else prefix
            yield from names_in(pattern.url_patterns, inner)
        else:
            yield f"{prefix}{pattern.name}"


@pytest.fixture
def things(owner, dataset, run, run_jobs):
    array = dataset.arrays.get()
    binned = create_dataset(owner, "Binned")
    move_to_bin(owner, binned)
    again = rerun(owner, run)
    run_jobs()
    sample = samples_of(dataset).first()
    return SimpleNamespace(
        dataset=dataset,
        sample=sample,
        run=run,
        array=array,
        binned=binned,
        draft=create_draft(owner, dataset, "", 1, 10),
        instrument=create_instrument(owner, array, "Unit")[0],
        membership=Membership.objects.get(user=owner.user),
        invitation=invite(owner, "member")[0],
        token=create_token(owner, "Script")[0],
        share=create_share(owner, run),
        query={"key": sample.key, "run": [run.pk, again.pk]},
    )


def ask(visitor, things, method, name, parts, team="lab"):
    """Whatever the request changed is undone."""
    values = [p.strip("'") if "'" in p else getattr(things, p).pk for p in parts]
    with transaction.atomic():
        response = visitor.generic(method, reverse(name, args=[team, *values], query=things.query))
        transaction.set_rollback(True)
    return response


def test_every_route_is_listed():
    assert set(names_in(urls.urlpatterns)) == PUBLIC | PERSONAL | {route[1] for route in ROUTES}


@pytest.mark.parametrize("role", ROLES)
def test_a_role_reaches_exactly_its_pages(role, request, visit, things):
    visitor = visit(request.getfixturevalue(role))
    for method, name, least, *parts in ROUTES:
        # What is sent is empty, so those who may send it can still be told to mend it.
        allowed = (200, 302) if method == "GET" else (200, 302, 400)
        expected = allowed if ROLES.index(role) >= ROLES.index(least) else (403,)
        assert ask(visitor, things, method, name, parts).status_code in expected, (method, name)


def test_an_outsider_finds_nothing_even_through_their_own_team(visit, outsider, things):
    visitor = visit(outsider)
    for method, name, _, *parts in ROUTES:
        for team in ["lab", "elsewhere"] if parts or name == "compare-runs" else ["lab"]:
            assert ask(visitor, things, method, name, parts, team).status_code == 404, (name, team)


def test_a_stranger_is_sent_to_sign_in(visit, things):
    for method, name, _, *parts in ROUTES:
        assert ask(visit(), things, method, name, parts).url.startswith("/sign-in/"), name
    for name in PERSONAL:
        assert visit().get(reverse(name)).url.startswith("/sign-in/"), name


def test_what_only_changes_things_cannot_be_done_by_following_a_link(visit, owner, things):
    visitor = visit(owner)
    readable = {name for method, name, *_ in ROUTES if method == "GET"}
    for _, name, _, *parts in ROUTES:
        if name not in readable:
            assert ask(visitor, things, "GET", name, parts).status_code == 405, name
