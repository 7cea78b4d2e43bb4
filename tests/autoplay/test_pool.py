import os
from itertools import count

import pytest

from companion.background.pool import starmap


def test_results_keep_their_order_and_an_error_comes_in_its_turn():
    results = starmap(divmod, [(7, 2), (9, 4), *[(8, 8)] * 9, (1, 0)], workers=2)
    assert [next(results) for _ in range(11)] == [(3, 1), (2, 1), *[(1, 0)] * 9]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_closing_ends_the_workers_though_the_work_is_endless():
    results = starmap(os.getpid, (() for _ in count()), workers=1)
    worker = next(results)
    results.close()
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
