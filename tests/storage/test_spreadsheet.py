import csv
import io
import random

from companion.table.telling.spreadsheet import ledger_csv
from tests.helpers import play_on, start


def test_a_round_starts_under_its_own_number_and_income_stays_in_the_last(table):
    start(table, "eco")
    play = play_on(table, random.Random(1), until=lambda play: play.head.prompt.period == 3)
    _, *rows = csv.reader(io.StringIO(ledger_csv(play, "en").decode("utf-8-sig")))
    starts = [index for index, row in enumerate(rows) if row[-1].startswith("Round ")]
    assert [(rows[index][0], rows[index][-1][:7]) for index in starts] == [(n, f"Round {n}") for n in "123"]
    assert [rows[index - 1][0] for index in starts] == ["1", "1", "2"]
