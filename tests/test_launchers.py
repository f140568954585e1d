"""What the launchers and the lock files promise, as far as it shows with nothing fetched."""

import os
import shutil
import subprocess
import sys

import pytest

from .running import ROOT


def launch(folder, macos):
    """Run the Mac's launcher on that release of macOS, with a uv that cannot reach the internet."""
    for name, script in {"sw_vers": f"echo {macos}", "uv": "exit 2"}.items():
        stand_in = folder / ".uv" / name
        stand_in.parent.mkdir(exist_ok=True)
        stand_in.write_text(f"#!/bin/sh\n{script}\n")
        stand_in.chmod(0o755)
    launcher = shutil.copy(ROOT / "Start Scorekeeper.command", folder)
    env = os.environ | {"PATH": f"{folder / '.uv'}:{os.environ['PATH']}"}
    return subprocess.run([launcher], env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="this launcher is a shell script")
@pytest.mark.parametrize("macos", ["10.15.7", "11.7", "12.7.6", "13.0", "13.3.1", "13.4", "13.7.8", "14.0", "26.1"])
def test_only_a_mac_that_is_too_old_is_told_so(tmp_path, macos):
    is_too_old = tuple(map(int, macos.split("."))) < (13, 4)
    said = launch(tmp_path, macos)
    assert (f"needs macOS 13.4 or later, and this Mac has {macos}." in said) == is_too_old
    assert ("Check the internet connection" in said) != is_too_old


def test_users_get_the_versions_that_the_tests_run_on_and_from_no_fixed_place():
    users, tests = ((ROOT / "requirements" / name).read_text() for name in ("run.txt", "test.txt"))
    assert set(users.splitlines()) < set(tests.splitlines())
    assert "/" not in tests
