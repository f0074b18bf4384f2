"""Seeded random play, checked against a fold of the log that uses no cache and no tree."""

import hashlib
import os
import random
import subprocess
import sys
from contextlib import suppress

import msgspec
import pytest

from fraylog_events.errors import Rejected
from fraylog_events.evolve import evolve_all, evolve_table
from fraylog_events.model.board import is_fogged, paint, uncovers
from fraylog_events.model.entry import decode_entry
from fraylog_events.model.state import Fight, Table
from fraylog_events.model.values import plain
from fraylog_events.timeline import Encounter, History
from fraylog_events.timeline.amend import decide_again
from fraylog_events.timeline.caches import add_caches
from fraylog_events.timeline.writer import Written
from fraylog_events.views import GM, PUBLIC, Audience, Change, apply_patch, view
from tests.support.fights import Fray, finish, outcomes_of
from tests.support.random_commands import random_command

AUDIENCES = [GM, PUBLIC, Audience(sides=frozenset({"red"})), Audience(sides=frozenset({"blue", "green"}))]
GAMES = [("totte", 1), ("totte", 2), ("tnt", 3), ("low-armour", 4), ("fudge", 5), ("brp", 6), ("d20", 7)]


def play(fray, seed, count, **kinds):
    """Yields each accepted command's entry."""
    rng = random.Random(seed)
    fray.join("Ann")
    fray.join("Bo")
    for _ in range(count):
        try:
            yield fray.send(random_command(rng, fray.view(), fray.encounter.seq, **kinds))
        except Rejected:
            continue


def played(ruleset, seed, count, **kinds):
    fray = Fray(ruleset, seed=seed)
    assert len(list(play(fray, seed, count, **kinds))) > count / 2
    return fray


def fold(fray):
    """The table and the fight just after every entry."""
    table, fights, states = Table(), {0: Fight()}, {}
    for entry in map(decode_entry, fray.archive.records):
        for event in entry.events:
            table = evolve_table(table, event)
        if entry.kind == "fight":
            fights[entry.seq] = evolve_all(fights[entry.parent], entry.events)
        states[entry.seq] = entry.as_played(table), fights[entry.moment]
    return states


@pytest.mark.parametrize(("ruleset", "seed"), GAMES)
def test_patched_views_equal_the_view_of_the_folded_log(ruleset, seed):
    fray = Fray(ruleset, seed=seed)
    state, seen = (fray.encounter.table, fray.fight), {}
    held = [plain(view(*state, audience)) for audience in AUDIENCES]
    for entry in play(fray, seed, 500):
        # A server tells of several entries at once when they come in together.
        if entry.seq % 5 == 0:
            continue
        before, state = state, (fray.encounter.table, fray.fight)
        change = Change(*before, *state)
        held = [
            apply_patch(v, plain(change.patch(each, each))) for v, each in zip(held, AUDIENCES, strict=True)
        ]
        seen[entry.seq] = list(held)
    states = fold(fray)
    assert len(seen) > 150
    for seq, views in seen.items():
        assert views == [plain(view(*states[seq], audience)) for audience in AUDIENCES]


@pytest.mark.parametrize(("ruleset", "seed"), [*GAMES[:3], ("totte", 26), ("tnt", 29), ("d20", 8)])
def test_undo_then_redo_is_the_identity(ruleset, seed):
    fray = Fray(ruleset, seed=seed)
    rng = random.Random(seed)
    checked = 0
    for _ in play(fray, seed, 250):
        head, fight, undone = fray.encounter.head, fray.fight, 0
        while undone < rng.randrange(1, 4) and fray.ask("steps")["undo"]:
            fray.do("undo", confirm=True)
            undone += 1
        for _ in range(undone):
            fray.do("redo", confirm=True)
        assert (fray.encounter.head, fray.fight) == (head, fight)
        checked += undone
    assert checked > 100


@pytest.mark.parametrize("keep_caches", [True, False])
def test_a_snapshot_and_its_tail_equal_the_full_fold(keep_caches):
    fray = played("totte", 7, 900)
    live, states, caches = fray.encounter, fold(fray), dict(fray.archive.caches)
    timeline = fray.ask("timeline")
    assert any(name.startswith("fight:") for name in caches)
    if not keep_caches:
        fray.archive.caches.clear()
    fray.restart()
    assert fray.encounter == live
    assert fray.ask("timeline") == timeline
    for seq in range(1, live.seq + 1, 7 if keep_caches else 97):
        assert fray.ask("state_at", "gm", seq) == states[seq]

    async def rebuild():
        rebuilt = {}
        async for passage, after in fray.history.walk(Encounter()):
            add_caches(rebuilt, passage.entry, passage.before, after)
        return after, rebuilt

    assert finish(rebuild()) == (live, caches)


def test_branches_from_one_moment_share_a_snapshot():
    fray = Fray()
    rat = fray.add("Rat", "vermin")
    for number in range(400):
        fray.do("move", combatant=rat, to=[number % 9, 1])
        fray.do("undo")
    assert [name for name in fray.archive.caches if name.startswith("fight:")] == ["fight:2"]
    assert fray.ask("state_at", "gm", fray.encounter.seq - 1)[1].combatants[rat].at == (399 % 9, 1)


def digest_of_a_game():
    fray = played("totte", 8, 400)
    fray.restart()
    stored = [*fray.archive.records, *fray.archive.caches.values(), msgspec.msgpack.encode(fray.view(None))]
    return hashlib.sha256(b"".join(stored)).hexdigest()


def test_the_log_and_its_snapshots_do_not_depend_on_the_hash_seed():
    code = "from tests.core.test_properties import digest_of_a_game; print(digest_of_a_game())"
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}, text=True
        )
        for seed in ("1", "2")
    }
    assert digests == {digest_of_a_game() + "\n"}


@pytest.mark.parametrize(("ruleset", "seed"), GAMES)
def test_an_amend_that_changes_nothing_changes_no_outcome(ruleset, seed):
    fray = played(ruleset, seed, 250)
    fight, line = fray.fight, fray.ask("timeline")["spans"]
    entries = [decode_entry(fray.archive.records[seq - 1]) for a, b in line for seq in range(a, b + 1)]
    told = [outcomes_of(entry) for entry in entries if entry.kind == "fight"]
    nothing = {"type": "set_board", "grid": "square"}
    preview = fray.preview(after=1, insert=nothing)
    assert (preview["changes"], preview["dropped"], preview["notes"]) == ([], [], [])
    first = fray.encounter.seq
    fray.do("amend", after=1, insert=nothing)
    assert fray.fight == fight
    assert [outcomes_of(decode_entry(each)) for each in fray.archive.records[first:-1]] == told
    assert sum(map(len, told)) > 10


@pytest.mark.parametrize(("ruleset", "seed"), GAMES)
def test_every_entry_is_decided_alike_from_its_own_dice(ruleset, seed):
    fray = played(ruleset, seed, 250)
    states = fold(fray)
    for entry in map(decode_entry, fray.archive.records[1:]):
        if entry.kind == "fight":
            table = msgspec.structs.replace(states[entry.seq][0], seed=b"", rerolls=())
            assert decide_again(table, states[entry.parent][1], entry).events == entry.events


@pytest.mark.parametrize(("ruleset", "seed"), GAMES[:2])
def test_what_undo_offers_is_the_same_from_memory_as_from_the_log(ruleset, seed):
    fray, rng, offers = Fray(ruleset, seed=seed), random.Random(seed), 0
    own = [fray.add(name, "red", at=[1, 1]) for name in ("Ann's", "Bo's")]
    seats = [fray.join(name, id) for name, id in zip(("Ann", "Bo"), own, strict=True)]
    for _ in range(250):
        seat, id = rng.choice([*zip(seats, own, strict=True), ("gm", own[0])])
        move = {"type": "move", "combatant": id, "to": [rng.randrange(9), 1]}
        other = {"type": rng.choice(["redo", *fray.view()["next"]["commands"]])}
        before = fray.encounter
        with suppress(Rejected):
            entry = fray.send(rng.choice([move, move, {"type": "undo"}, other]), seat)
            fray.history.note([Written(entry, before, fray.encounter)])
        for asker in rng.sample([*seats, "gm"], 2):
            steps = fray.ask("steps", asker)
            assert steps == finish(History(fray.archive).steps(fray.encounter, fray.viewer(asker)))
            offers += asker != "gm" and steps["undo"] is not None
    assert offers > 30


def test_every_viewer_can_read_any_log():
    fray = played("tnt", 9, 500)
    for seat in [*fray.encounter.table.seats, None]:
        cards = fray.cards(seat)
        assert [card["seq"] for card in cards] == sorted(card["seq"] for card in cards)
        assert "## Round 1" in fray.ask("recap", seat)
        spans = fray.ask("timeline", seat)["spans"]
        at, steps = fray.ask("moment", seat, 0)["seq"], 0
        assert at == spans[0][0] == fray.ask("moment", seat, at, -1)["seq"]
        while at != fray.encounter.head and steps < 60:
            later = fray.ask("moment", seat, at, 1)["seq"]
            assert fray.ask("moment", seat, later, -1)["seq"] == at < later
            at, steps = later, steps + 1


def test_painted_fog_equals_a_set_of_cells():
    rng, fog, cells = random.Random(1), {}, set()
    for _ in range(300):
        x, y, width, height, cover = (
            *rng.choices(range(9), k=2),
            *rng.choices(range(1, 5), k=2),
            rng.random() < 0.5,
        )
        stroke = {(x + dx, y + dy) for dx in range(width) for dy in range(height)}
        before, fog = fog, paint(fog, [(x, y, width, height)], cover=cover)
        assert uncovers(before, fog) == (not cover and bool(cells & stroke))
        cells = cells | stroke if cover else cells - stroke
        assert {(x, y) for x in range(14) for y in range(14) if is_fogged(fog, x + 0.5, y + 0.5)} == cells
        assert all(list(edges) == sorted(set(edges)) for edges in fog.values())


@pytest.mark.parametrize("seed", range(4))
def test_after_a_rewind_redo_goes_to_the_child_last_visited(seed):
    fray, rng, visited, checked = Fray("totte"), random.Random(seed), {}, 0

    def visit(seq):
        while parent := decode_entry(fray.archive.records[seq - 1]).parent:
            visited[parent], seq = seq, parent

    for _ in play(fray, seed, 200):
        visit(fray.encounter.head)
        if rng.random() < 0.3:
            head = fray.do("rewind", to=rng.randint(1, fray.encounter.seq), confirm=True).head
            visit(head)
            if head in visited:
                assert fray.do("redo", confirm=True).head == visited[head]
                checked += 1
    assert checked > 20
