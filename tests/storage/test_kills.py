from tests.phone.helpers import in_thread
from tests.storage.kills import Soak


@in_thread
async def test_kills_lose_nothing_and_unseat_nobody(tmp_path):
    """benchmarks/kills.py does this 200 times."""
    soak = Soak(tmp_path, seed=1)
    while soak.counts["kills"] < 2 or not soak.acknowledged:
        await soak.round(longest=0.2)
    await soak.round(longest=0)
    assert soak.play.record.actions
