"""A Pi has no compiler, so everything that the lock file installs there must be a wheel."""

import subprocess
import tomllib
from urllib.parse import unquote

import pytest
from packaging.requirements import Requirement
from packaging.tags import compatible_tags, cpython_tags
from packaging.utils import parse_wheel_filename

from tests.helpers import ROOT

EXPORT = "export --frozen --offline --no-dev --all-extras --group pi --no-emit-project --no-hashes --quiet"


@pytest.mark.parametrize(("minor", "glibc"), [(11, 36), (13, 41)], ids=["bookworm", "trixie"])
def test_every_locked_dependency_has_an_aarch64_wheel(minor, glibc):
    platforms = ["manylinux2014_aarch64", *(f"manylinux_2_{old}_aarch64" for old in range(17, glibc + 1))]
    tags = {
        *cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *compatible_tags((3, minor), None, platforms),
    }
    pi = {
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.2",
        "platform_machine": "aarch64",
    }
    exported = subprocess.check_output([ROOT / ".tools/bin/uv", *EXPORT.split()], cwd=ROOT, text=True)
    listed = [Requirement(line) for line in exported.splitlines() if line[:1].isalnum()]
    needed = {
        f"{each.name}{each.specifier}" for each in listed if not each.marker or each.marker.evaluate(pi)
    }
    built = {
        f"{package['name']}=={package['version']}"
        for package in tomllib.loads((ROOT / "uv.lock").read_text())["package"]
        for wheel in package.get("wheels", ())
        if tags & parse_wheel_filename(unquote(wheel["url"].rpartition("/")[2]))[3]
    }
    assert all(name in " ".join(needed) for name in ("kivy", "lgpio", "opencv", "bleak", "simplejpeg"))
    assert needed - built == set()
