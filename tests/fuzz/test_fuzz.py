"""benchmarks/fuzz.py runs many more cases, with caps on time and memory."""

import pytest

from companion.core import Refusal
from companion.storage import editions, record
from tests.fuzz.targets import EXTREMES, TARGETS, refused


@pytest.mark.parametrize("name", TARGETS)
def test_bad_input_gets_only_clear_refusals(name, table):
    outcomes = {refused(name, case, table) for case in range(150)}
    assert outcomes == ({False} if name in ("serial", "pixels") else {True, False})  # dice drop noise


@pytest.mark.parametrize("name", ["dotted key", "dotted table", "accents", "hexadecimal", "nested"])
def test_a_file_built_to_be_slow_is_refused(name, tmp_path):
    (tmp_path / "input").write_bytes(EXTREMES[name])
    with pytest.raises(Refusal, match="long_key" if "dotted" in name else "syntax|slip"):
        editions.read(tmp_path / "input")


def test_a_name_that_could_not_be_stored_is_refused():
    with pytest.raises(Refusal, match="name_encoding"):
        record.new_setup("eco", ["Aki", "Ben", "\udcff"])
