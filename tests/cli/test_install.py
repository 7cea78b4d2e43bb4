"""The app must run as installed, far from this checkout."""

import shutil
import subprocess
import sys
import sysconfig
import urllib.request

import pytest

from tests.helpers import ROOT
from tests.process import running

UV = ROOT / ".tools" / "bin" / "uv"


def call(*command, cwd=None):
    subprocess.run([*map(str, command)], check=True, cwd=cwd, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_the_kiosk_and_serves_the_page(tmp_path, source):
    copy, venv = tmp_path / "copy", tmp_path / "venv"
    shutil.copytree(ROOT / "companion", copy / "companion", ignore=shutil.ignore_patterns("__pycache__"))
    for name in (
        "pyproject.toml",
        "README.md",
        "LICENSE",
        ".gitignore",
        "hatch_build.py",
        "package.json",
        "package-lock.json",
    ):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        call(UV, "build", "--wheel", "--python", sys.executable, cwd=copy)
        package = next(copy.glob("dist/*.whl"))
    else:
        call("git", "init", cwd=copy)
        call("git", "add", ".", cwd=copy)
        call(
            "git",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.org",
            "commit",
            "-m",
            "all",
            cwd=copy,
        )
        package = f"git+{copy.as_uri()}"
    call(UV, "venv", "--python", sys.executable, venv)
    call(UV, "pip", "install", "--no-deps", "--python", venv, package)
    shutil.rmtree(copy)
    assert b"secretbox" in next(venv.glob("lib/*/site-packages/companion_tweetnacl/*.js")).read_bytes()
    # The libraries are borrowed as plain files, which leaves out this checkout's editable install.
    next(venv.glob("lib/*/site-packages")).joinpath("borrowed.pth").write_text(sysconfig.get_path("purelib"))
    command = [venv / "bin" / "companion"]
    with running(
        tmp_path / "data", "--game", "kabu", command=command, cwd=tmp_path, SDL_VIDEODRIVER="offscreen"
    ) as app:
        assert "no screen" not in app.said
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"<script" in opener.open(app.url).read()
        assert b"import" in opener.open(app.url.replace("/?", "/app.js?")).read()
