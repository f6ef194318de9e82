import os
import re
import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from django.core.management import call_command

from osmia import limits
from osmia_platform.cli import COMMANDS, main
from osmia_platform.home import secret_key
from osmia_platform.json_option import JSON
from tests.fixtures.servers import OSMIA, Stack, signed_in


def modules_loaded_by(*arguments):
    script = (
        "import sys, osmia_platform.cli as c; c.main(standalone_mode=False); print(*sys.modules)"
    )
    return subprocess.check_output([sys.executable, "-c", script, *arguments], text=True).split()


def failure_of(*arguments, env):
    done = subprocess.run([OSMIA, *arguments], env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_help_loads_nothing_heavy():
    assert not {"django", "numpy", "pydantic"} & set(modules_loaded_by("--help"))


@pytest.mark.parametrize("name", ["inspect", "analyze"])
def test_the_commands_for_files_need_no_server(name):
    assert not {"django", "celery"} & set(modules_loaded_by(name, "--help"))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_listed_command_exists(name):
    assert CliRunner().invoke(main, [name, "--help"]).exit_code == 0


def test_json_is_inline_or_a_file_as_windows_saves_it(tmp_path):
    (tmp_path / "spec.json").write_text('{"seed": 1}', "utf-8-sig")
    assert JSON(' {"seed": 1}') == JSON(str(tmp_path / "spec.json")) == {"seed": 1}


@pytest.mark.parametrize(
    ("given", "complaint"),
    [("{'a': 1}", "not valid JSON"), ("[1]", "JSON object"), ("missing.json", "nor a file")],
)
def test_bad_json_names_its_fault(given, complaint):
    with pytest.raises(click.BadParameter, match=complaint):
        JSON(given)


def test_the_secret_is_generated_once_and_kept_private(tmp_path):
    assert secret_key(tmp_path) == secret_key(tmp_path)
    (file,) = tmp_path.iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert len(file.read_text()) >= 50


def test_separate_processes_refuse_to_start_without_a_queue():
    assert "set REDIS_URL" in failure_of("worker", env={**os.environ, "REDIS_URL": ""})


def test_a_home_that_is_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    env = {**os.environ, "OSMIA_HOME": str(tmp_path / "file")}
    assert "OSMIA_HOME must be a folder" in failure_of("adduser", "a", env=env)


def test_a_port_in_use_is_named(stack):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}" in failure_of("serve", "--port", port, env=stack.env)


def test_an_empty_home_gets_a_login_that_can_be_reset(tmp_path):
    with Stack(tmp_path, "--host", "127.0.0.1") as stack:
        first = signed_in(stack.url, *stack.login)
        assert "/t/lab/" in first.get(stack.url).url
        password = stack.osmia("password", "admin").split()[-1]
        assert "sign-in" in first.get(stack.url).url
        assert "/t/lab/" in signed_in(stack.url, "admin", password).get(stack.url).url
        stack.worker.send_signal(signal.SIGINT)
        assert stack.worker.wait(30) == 0
    assert "Traceback" not in stack.output
    assert {path.name for path in tmp_path.iterdir()} == {"home", "output.log"}


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


def test_pages_are_closed_unframed_and_unindexed(client, db):
    response = client.get("/")
    assert response.status_code == 302
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert (response["X-Frame-Options"], response["Referrer-Policy"]) == ("DENY", "same-origin")
    assert "noindex" in response["X-Robots-Tag"]


def test_the_docs_list_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    assert set(re.findall(r"^\| `([A-Z_]+)`", page, re.M)) == set(filter(str.isupper, dir(limits)))
