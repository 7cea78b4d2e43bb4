"""The benchmarks are run by hand, so nothing else would notice that a change has broken one."""

import subprocess
import sys

import pytest

from tests.helpers import ROOT, open_table, start


def test_every_benchmark_loads():
    modules = [f"benchmarks.{script.stem}" for script in (ROOT / "benchmarks").glob("*.py")]
    assert "benchmarks.kiosk" in modules
    subprocess.run([sys.executable, "-c", f"import {', '.join(modules)}"], cwd=ROOT, check=True)


@pytest.mark.slow
def test_the_kiosks_probe_times_taps(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "eco", cards="app")
    command = ["xvfb-run", "-a", sys.executable, "benchmarks/kiosk.py", "app", "rest", tmp_path]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert said.partition('"taps": [')[2][:1].isdigit(), said
