"""The locked aarch64 build, on each Raspberry Pi OS release's Python and libraries, under qemu-user."""

import os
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
    (tmp_path / "tests").symlink_to(ROOT / "tests")  # and not `companion`, which must be the installed one
    command = [FOLDER / release / "venv/bin/python", "-m", "pytest", "-c", os.devnull, "--rootdir", tmp_path]
    command += ["-p", "no:cacheprovider", "--durations=0", "tests/arm/check_on_arm.py"]
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PYTEST"))}
    subprocess.run(command, cwd=tmp_path, env=env, check=True)
