import msgspec

from fraylog_events.model.entry import decode_entry
from fraylog_events.model.state import GM_SEAT
from tests.chaos.checker import fold, log_faults, view_faults
from tests.chaos.faults import FAULTS, run
from tests.support.fights import Fray


async def test_each_kind_of_fault_loses_nothing(tmp_path):
    assert await run(tmp_path, len(FAULTS), seed=0) > 100


def logged(fight, *ids):
    entries = map(decode_entry, fight.archive.records)
    return [msgspec.structs.replace(entry, command_id=id) for entry, id in zip(entries, ids, strict=True)]


def test_the_checker_sees_a_command_that_is_lost_doubled_moved_or_refused_yet_stored():
    fight = Fray()
    fight.add("Bert", "raiders")
    fight.add("Hans", "farmers")
    sound = logged(fight, "", "a", "b")
    assert not list(log_faults(sound, {"a": 2, "b": 3}, {"c"}))
    assert list(log_faults(sound, {"c": 4}, set()))
    assert list(log_faults(sound, {"a": 3}, set()))
    assert list(log_faults(sound, {}, {"a"}))
    assert list(log_faults(sound[::2], {}, set()))
    assert list(log_faults(logged(fight, "", "a", "a"), {"a": 2}, set()))


def test_the_checker_sees_a_view_that_is_behind_or_shows_too_much():
    fight = Fray()
    behind = fight.view()
    fight.add("Lurker", "raiders", hidden=True)
    state = fold(logged(fight, "", "a"))
    current = msgspec.msgpack.decode(msgspec.msgpack.encode(fight.view()))
    assert not list(view_faults(*state, [(GM_SEAT, current)]))
    assert list(view_faults(*state, [(GM_SEAT, behind)]))
    assert list(view_faults(*state, [(None, current)]))
