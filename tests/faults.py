"""For tests that break a background task on purpose."""

from contextlib import contextmanager

from companion.background import supervisor


def failing_once(function, error=None):
    errors = [error or ZeroDivisionError("a bug")]

    def call(*args, **kwargs):
        if errors:
            raise errors.pop()
        return function(*args, **kwargs)

    return call


@contextmanager
def faults_heard(monkeypatch, caplog):
    """Yields the parts that fail. They restart at once, and their tracebacks do not fail the test."""
    heard = []
    monkeypatch.setattr(supervisor, "FIRST_RETRY_SECONDS", 0.01)
    with supervisor.listening(heard.append):
        yield heard
    caplog.clear()
