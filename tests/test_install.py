"""The package as others get it. These install into a new environment, so they need a package index."""

import os
import shutil
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from .running import ROOT, eventually


def call(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", folder)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


@pytest.mark.parametrize("form", ["wheel", "git"])
def test_an_install_runs_the_demo_outside_the_checkout_without_pytorch(environment, serve, tmp_path, form):
    if form == "wheel":
        call(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
        source = next(tmp_path.glob("*.whl"))
    elif (ROOT / ".git").exists() and shutil.which("git"):
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    pip = (environment / "python", "-m", "pip")
    call(*pip, "uninstall", "--yes", "scorekeeper")
    call(*pip, "install", "--no-compile", source)
    assert "torch" not in call(*pip, "list")
    server = serve(source=None, command=(environment / "scorekeeper", "demo"), cwd=tmp_path)
    eventually(lambda: server.get("games/current/record")["moves"][:1] == ["5"], 60)
    for path in ("", "static/scripts/main.js"):
        with urllib.request.urlopen(
            urllib.request.Request(server.url + path, headers={"Accept-Language": "da"})
        ) as page:
            assert page.read()


@pytest.mark.skipif(sys.platform == "win32", reason="this launcher is a shell script")
def test_the_launcher_sets_up_once_in_a_folder_with_spaces_and_serves(serve, tmp_path):
    """With this Python and an installed uv: fetching either needs the internet."""
    folder = shutil.copytree(ROOT, tmp_path / "my games", ignore=shutil.ignore_patterns(".*", "build", "tests"))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"env": os.environ | {"SCOREKEEPER_PYTHON": sys.executable, "PATH": path}, "start_new_session": True}
    for sets_up in (True, False):
        server = serve(command=[folder / "Start Scorekeeper.command"], stdin=subprocess.DEVNULL, **options)
        try:
            assert (server.get("health")["status"], "Setting Scorekeeper up" in server.output) == ("ok", sets_up)
        finally:
            os.killpg(server.process.pid, signal.SIGKILL)
