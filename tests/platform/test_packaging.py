"""Osmia installed outside the checkout. Dependencies are borrowed, so no network is needed."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import requests

from tests.fixtures.servers import Stack, signed_in

pytestmark = pytest.mark.packaging
CHECKOUT = Path(__file__).parents[2]
SHIPPED = ["osmia", "apps", "workers", "frontend", "platform"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("source")
    for name in SHIPPED:
        shutil.copytree(
            CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Source"]):
        run(*git, *arguments, cwd=folder)
    return folder


def install(requirement, folder):
    """Gives the new environment's site-packages."""
    venv.create(folder, symlinks=True)
    site = next(folder.glob("lib/*/site-packages"))
    # A folder named in a .pth file is importable, but its own link to the checkout is not read.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(folder / "bin/python", "-m", "pip", "install", *options, requirement, cwd=folder)
    # numba knows a kernel by its source, so those that other tests compiled serve here too.
    for kernel in CHECKOUT.glob("osmia/**/__pycache__/*.nb[ic]"):
        if (cache := site / kernel.parent.relative_to(CHECKOUT)).is_dir():
            shutil.copy(kernel, cache)
    return site


@pytest.fixture(scope="module")
def from_wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, cwd=source)
    return install(next(folder.glob("*.whl")), folder / "env")


@pytest.fixture(scope="module")
def from_git(source, tmp_path_factory):
    return install(f"git+{source.as_uri()}", tmp_path_factory.mktemp("git"))


def check_pages_and_their_files(stack, run):
    session = signed_in(stack.url, *stack.login)
    paths = ["/", f"/t/demo/runs/{run}/", "/api/v1/docs/"]
    pages = [session.get(stack.url + path).text for path in paths]
    files = set(re.findall(r'="(/[^"]+\.(?:js|css|svg))"', "".join(pages)))
    assert all(
        any(name in file for file in files) for name in ("plotly", "htmx", "report", "swagger")
    )
    for file in files:
        assert requests.get(stack.url + file, allow_redirects=False).status_code == 200, file


def test_the_demo_is_served_from_a_wheel_and_then_from_a_git_install(
    from_wheel, from_git, tmp_path
):
    """The second start reuses the home, which also shows that the demo is made only once."""
    assert installed_files(from_git) == installed_files(from_wheel)
    program = from_wheel.parents[2] / "bin/osmia"
    with Stack(tmp_path, "--demo", program=program, OSMIA_JOBS="1") as stack:
        api = stack.add_user("visitor", "demo", "member").api
        *others, first = api.get("runs/").json()["results"]
        for run in others:
            api.post(f"runs/{run['id']}/cancel/")
        assert api.wait(f"runs/{first['id']}/")["status"] == "succeeded"
        assert all(row["simulated"] for row in api.get("datasets/").json()["results"])
        check_pages_and_their_files(stack, first["id"])
        stack.stop()
        stack.program = from_git.parents[2] / "bin/osmia"
        stack.start()
        check_pages_and_their_files(stack, first["id"])
        api.root = f"{stack.url}/api/v1/"
        assert api.get("runs/").json()["count"] == 1 + len(others)
        spec = {"recipe": "lda", "validation": {"repeats": 1}}
        run = api.post("runs/", json={"dataset": first["dataset"], "spec": spec}).json()
        assert api.wait(f"runs/{run['id']}/")["status"] == "succeeded"


def test_an_install_runs_its_own_files_and_not_the_checkouts(from_wheel, tmp_path):
    script = "import apps, osmia_platform; print(apps.__file__, osmia_platform.__file__)"
    printed = run(from_wheel.parents[2] / "bin/python", "-c", script, cwd=tmp_path)
    assert [Path(file).parents[1] for file in printed.split()] == [from_wheel] * 2


def installed_files(site):
    files = (path.relative_to(site) for path in site.rglob("*") if path.is_file())
    return {path for path in files if not re.search("__pycache__|dist-info", str(path))}
