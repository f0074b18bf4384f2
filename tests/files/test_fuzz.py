import pytest

from tests.files.fuzz import TARGETS, fuzz


@pytest.mark.parametrize("target", TARGETS)
def test_a_damaged_file_is_read_or_refused(target):
    counts, _ = fuzz(target, 500, seed=1)
    assert counts["read"] > 25
    assert counts["refused"] > 25
