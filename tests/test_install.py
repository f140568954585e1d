"""The package as others get it. These need a package index, so `make test` leaves them to `make test-installs`."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from packaging.requirements import Requirement
from uv import find_uv_bin

from .conftest import unavailable
from .running import FRENCH, ROOT, Server, eventually

PROJECT = ROOT / "pyproject.toml"
LOCK = ROOT / "requirements" / "run.txt"
PYTHONS = ["3.11", "3.12", "3.13"]
LAUNCHERS_PYTHON = "3.12"
WHEELS_ONLY = ("--only-binary", ":all:")
OLDEST_MACOS = "13.4"
INTEL_MAC, PI = "x86_64-apple-darwin", "aarch64-manylinux_2_28"
OLDEST_SYSTEMS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", INTEL_MAC, "x86_64-manylinux_2_28", PI]
# These lean hardest on the libraries, and need no browser.
QUICK_TESTS = [
    "tests/camera/test_video.py",
    "tests/live/test_recording.py",
    "tests/test_photos.py",
    "tests/test_records.py",
]
QUICK_TESTS += ["tests/server/test_phone.py", "tests/server/test_reaching.py", "tests/server/test_routes.py"]
QUICK_TESTS_TOOLS = ["hypothesis", "psutil", "pytest"]
OLDER_RELEASE = "segno==1.6.1"
# This release is older than the newest of PYTHONS.
RELEASE_WITH_NO_WHEEL = "onnxruntime==1.19.0"

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="this needs a Unix shell")


def attempt(*command, env=None, **options):
    env = os.environ | (env or {})
    return subprocess.run(list(map(str, command)), env=env, capture_output=True, text=True, **options)


def call(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments, **options):
    return call(find_uv_bin(), *arguments, **options)


def find_python(release):
    """Return the path of that release of Python. pyenv offers it only if PYENV_VERSION names it."""
    for env in ({}, {"PYENV_VERSION": release}):
        if path := attempt(find_uv_bin(), "python", "find", "--system", release, env=env).stdout.strip():
            return path
    unavailable(f"Python {release} was not found (`uv python install {release}` fetches it)")


def pins(text):
    return set(re.findall(r"^[\w.-]+==\S+", text, re.MULTILINE))


def locked_for(system, python, macos=OLDEST_MACOS):
    """Return the wheels that the lock gives that system. It fails if the lock is outside pyproject.toml's ranges."""
    target = ("--python-platform", system, "--python-version", python)
    return pins(uv("pip", "compile", LOCK, PROJECT, *target, *WHEELS_ONLY, env={"MACOSX_DEPLOYMENT_TARGET": macos}))


def lower_bounds():
    """Pin each dependency to its very bound. `--resolution lowest-direct` would step past a bound that is false."""
    needs = map(Requirement, tomllib.loads(PROJECT.read_text())["project"]["dependencies"])
    return [f"{need.name}=={bound.version}" for need in needs for bound in need.specifier if bound.operator == ">="]


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    uv("build", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def git():
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        unavailable("this is not a git checkout")
    return f"scorekeeper @ git+{ROOT.as_uri()}"


@pytest.fixture
def install(tmp_path):
    """Installs into a new environment with that release of Python, and returns the folder of its commands."""

    def make(release, *requirements):
        folder = tmp_path / "environment"
        uv("venv", "--python", find_python(release), folder)
        uv("pip", "install", "--python", folder, *requirements)
        assert "torch" not in uv("pip", "freeze", "--python", folder)
        return folder / ("Scripts" if sys.platform == "win32" else "bin")

    return make


@pytest.fixture
def clip(photos):
    return photos / "videos" / "quilt.mp4"


def fetch(server, path):
    with urlopen(Request(server.url + path, headers={"Accept-Language": "da"})) as answer:
        return answer.read()


def check_the_main_job(server):
    """Play the real clip into a game, then fetch the pages and the recording."""
    server.start(FRENCH | {"house_rules": {"starter": "A"}})
    eventually(lambda: server.get("camera")["condition"] == "ended", 120)
    assert server.get("games/current/record")["moves"][:1] == ["531"], server.output
    assert b'lang="da"' in fetch(server, "")
    assert fetch(server, "static/scripts/main.js")
    with zipfile.ZipFile(BytesIO(fetch(server, "api/recording.zip"))) as recording:
        assert recording.read("video.mkv")


@pytest.fixture
def plays(serve, clip, tmp_path):
    """Checks the main job on an installed command, from outside the checkout."""

    def check(commands):
        with serve(source=clip, command=(commands / "scorekeeper", "serve"), cwd=tmp_path) as server:
            check_the_main_job(server)

    return check


def check_the_quick_tests(commands):
    uv("pip", "install", "--python", commands.parent, *(f"{tool}=={version(tool)}" for tool in QUICK_TESTS_TOOLS))
    call(commands / "python", "-m", "pytest", "-q", "-p", "no:cacheprovider", *QUICK_TESTS, cwd=ROOT)


def test_the_oldest_libraries_allowed_work_on_the_oldest_python(install, wheel, plays):
    commands = install(PYTHONS[0], *WHEELS_ONLY, wheel, *lower_bounds())
    plays(commands)
    check_the_quick_tests(commands)


def test_the_macs_libraries_work_and_the_demo_comes_with_the_package(install, wheel, plays, tmp_path):
    portable = [pin for pin in locked_for(INTEL_MAC, LAUNCHERS_PYTHON) if not pin.startswith("pyobjc")]
    commands = install(LAUNCHERS_PYTHON, wheel, *portable)
    plays(commands)
    with Server(tmp_path / "demo", source=None, command=(commands / "scorekeeper", "demo"), cwd=tmp_path) as demo:
        eventually(lambda: demo.get("games/current/record")["moves"][:1] == ["5"], 60)


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("system", OLDEST_SYSTEMS)
def test_the_lock_is_whole_and_all_wheels(system, python):
    wheels = locked_for(system, python)
    assert wheels and wheels <= pins(LOCK.read_text())
    assert any(pin.startswith("simplejpeg") for pin in wheels) == (system == PI)


def test_the_macs_that_the_launcher_turns_away_lack_wheels():
    with pytest.raises(AssertionError, match="wheels"):
        locked_for(INTEL_MAC, LAUNCHERS_PYTHON, macos="12.0")


@pytest.fixture
def download(tmp_path):
    """The project as it is unpacked from a zip, in a folder with a space in its name."""
    left_out = shutil.ignore_patterns(".*", "build", "node_modules", "tests", "weights")
    return shutil.copytree(ROOT, tmp_path / "my games", ignore=left_out)


@on_unix
def test_the_launcher_sets_up_the_locked_versions_once_for_each_lock(download, serve, clip):
    """uv and Python are already there, since fetching either needs the internet."""
    path = os.pathsep.join([str(Path(find_uv_bin()).parent), os.environ["PATH"]])
    env = os.environ | {"SCOREKEEPER_PYTHON": find_python(LAUNCHERS_PYTHON), "PATH": path}
    options = {"env": env, "stdin": subprocess.DEVNULL, "start_new_session": True}

    def sets_up(source="none", check=lambda server: server.get("health")):
        server = serve(source=source, command=[download / "Start Scorekeeper.command"], **options)
        try:
            check(server)
        finally:
            os.killpg(server.process.pid, signal.SIGKILL)
        return "Setting Scorekeeper up" in server.output

    assert sets_up()
    assert not sets_up(clip, check_the_main_job)
    relock(download, OLDER_RELEASE)
    assert sets_up()
    assert OLDER_RELEASE in uv("pip", "freeze", "--python", download / ".venv-launcher")


def relock(folder, pin):
    lock = folder / LOCK.relative_to(ROOT)
    lock.write_text(re.sub(rf"(?m)^{pin.partition('==')[0]}==\S+", pin, lock.read_text()))


@on_unix
def test_make_run_sees_a_pis_own_packages_and_says_when_wheels_are_lacking(download, tmp_path):
    (tmp_path / "picamera2.py").touch()
    make_run = ("make", "run", f"PYTHON={find_python(PYTHONS[-1])}", "ARGS=--help")
    # An outer make would hand its own variables down.
    options = {"cwd": download, "env": {"PYTHONPATH": str(tmp_path), "MAKEFLAGS": ""}}
    assert "--source" in call(*make_run, **options)
    assert "include-system-site-packages = true" in (download / ".venv" / "pyvenv.cfg").read_text()
    relock(download, RELEASE_WITH_NO_WHEEL)
    refused = attempt(*make_run, **options)
    assert refused.returncode and "have no wheels for this Python" in refused.stdout


def test_the_newest_libraries_work_on_the_newest_python(install, git, plays):
    commands = install(PYTHONS[-1], git)
    plays(commands)
    check_the_quick_tests(commands)


@pytest.mark.matrix
@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("form", ["wheel", "git"])
def test_each_form_of_install_works_on_each_python(install, plays, request, form, python):
    plays(install(python, request.getfixturevalue(form)))
