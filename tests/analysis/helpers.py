"""Games to analyse, and a small budget for analysing them."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from companion.analysis.analyser import Analyser
from companion.analysis.service import is_analysable
from companion.autoplay.simulator import play
from companion.core import Message, TableOptions
from companion.play.events import RECORD
from companion.storage.record import Record, new_setup
from companion.table.commands import Start
from tests.helpers import NAMES

SMALL = {
    "analyser.BATCHES": 1,
    "model.BATCH_POSITIONS": 150,
    "judging.HEATS": (3,),
    "judging.FINALS": (8,),
    "periods.PLAYOUTS": (3,),
    "judging.SURE": 1,  # so that few worlds still give something to show
    "judging.LEAST_COST": 0.01,
    "judging.BLIND_DOUBT": 0,
}
ANALYSER = Analyser()  # shared, so that each game is analysed once. Use it only on a small budget.


@contextmanager
def small_budget():
    with ExitStack() as stack:
        for name, value in SMALL.items():
            stack.enter_context(patch(f"companion.analysis.{name}", value))
        yield


def analyse(record, hidden=False):
    with small_budget():
        return ANALYSER.analyse(record, hidden)


def played(game, names=NAMES[:4], seed="1", bots=("easy", "random", "easy", "easy", "easy")):
    setup = new_setup(game, names)
    return Record(setup, play(setup, bots[: len(names)], seed).actions)


def load(table, record, **table_options):
    return table.do(
        Start(record.setup, TableOptions(**table_options), actions=record.actions, source=RECORD)
    ).play


class InstantAnalyses:
    """Stands in for the service. While it has a `status`, it gives that."""

    status = None

    def of(self, play):
        if not is_analysable(play):
            return Message("analysis.none")
        return self.status or analyse(play.record, play.table_options.hidden)
