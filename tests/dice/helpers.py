from types import SimpleNamespace

from companion.core import Roll
from tests.helpers import wait_for


def rolls(table):
    return [action.face for action in table.snapshot.play.record.actions if isinstance(action, Roll)]


def plugged(reader, number="E66", vid=0x2E8A, socket="1-1", product=None):
    """As pyserial would list it. By default it is a Pico."""
    return SimpleNamespace(
        device=reader.path, vid=vid, pid=5, serial_number=number, location=socket, product=product
    )


def reaches(router, state):
    """The source that comes to be in this state."""
    return wait_for(
        lambda: next((each for each in router.sources if each.state.key == f"dice.{state}"), None)
    )
