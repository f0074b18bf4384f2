from contextlib import contextmanager

import pytest

from fraylog_events.errors import Rejected


@contextmanager
def refused(fray, code, message=None):
    """Expects a rejection with this code that leaves the log as it was."""
    stored = len(fray.archive.records)
    with pytest.raises(Rejected, match=message) as caught:
        yield
    assert caught.value.code == code
    assert len(fray.archive.records) == stored
