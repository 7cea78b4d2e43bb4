import shutil
from pathlib import Path

import pytest


@pytest.fixture
def copy_of(tmp_path):
    """Opening a journal changes it, so tests open only copies."""
    return lambda folder: Path(shutil.copytree(folder, tmp_path / folder.name))
