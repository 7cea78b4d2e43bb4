"""The locked aarch64 build, on each Raspberry Pi OS release's Python and libraries, under qemu-user."""

import os
import shutil
import subprocess

import pytest
from platformdirs import user_cache_path

from tests.helpers import ROOT

FOLDER = user_cache_path("table-companion-arm")


@pytest.mark.slow
@pytest.mark.timeout(3600)
@pytest.mark.parametrize(("release", "python"), [("bookworm", "3.11"), ("trixie", "3.13")])
def test_the_arm_build(release, python, tmp_path):
    subprocess.run([ROOT / "tests/arm/build", FOLDER / release, release, python], check=True)
    shutil.copytree(ROOT / "tests", tmp_path / "tests")  # away from the source, so the build is what runs
    command = [
        FOLDER / release / "venv/bin/python",
        "-m",
        "pytest",
        "tests/arm/check_on_arm.py",
        "-v",
        "--durations=6",
    ]
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PYTEST"))}
    subprocess.run(command, cwd=tmp_path, env=env, check=True)
