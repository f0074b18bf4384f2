"""A full garbage collection stops every table, so it keeps away from play."""

from fraylog.hosting.collector import GROWTH_OBJECTS, LONGEST_WAIT_S, Schedule


def test_a_pass_that_is_due_waits_for_a_lull():
    schedule = Schedule(0, 1000)
    assert not any(schedule.is_due(now, 1000, commands=now) for now in range(0, 3601, 30))
    assert not schedule.is_due(3650, 1000, commands=3600)
    assert schedule.is_due(3670, 1000, commands=3600)
    schedule.passed(3670, 1000)
    assert not schedule.is_due(4000, 1000, commands=3600)


def test_growth_is_bounded_even_without_a_lull():
    schedule = Schedule(0, 1000)
    assert not schedule.is_due(1, GROWTH_OBJECTS, commands=1)
    assert schedule.is_due(2, GROWTH_OBJECTS + 2001, commands=2)
    assert schedule.is_due(LONGEST_WAIT_S + 1, 1000, commands=3)
