import gzip

import msgspec
import pytest
from msgspec.structs import replace

from fraylog.files.exports.format import Image, TileData
from fraylog.files.exports.verifying import combined
from fraylog.files.exports.writing import write_export
from fraylog_events.errors import Rejected
from fraylog_events.model import events as e
from fraylog_events.model.entry import decode_entry, encode_entry
from fraylog_events.rules.rulebook import ruleset_ids
from tests.files.samples import cut, export_of, noise, open_bytes, random_fight, saved, verify_bytes
from tests.support.fights import Fray


@pytest.fixture(scope="module")
def entries():
    """Create, add, add, start, declare, initiative, resolve, say, undo, harm."""
    fray = Fray()
    bert, hans = fray.add("Bert", "raiders", weapon="battle axe"), fray.add("Hans", "farmers")
    fray.start()
    fray.attack(bert, hans)
    fray.roll_initiative()
    fray.resolve(all=True)
    fray.do("say", text="/roll d20")
    fray.do("undo")
    fray.do("harm", combatant=hans, amount=2)
    return tuple(fray.archive.records)


def edited(entries, number, **fields):
    changed = encode_entry(replace(decode_entry(entries[number - 1]), **fields))
    return (*entries[: number - 1], changed, *entries[number:])


def verdict_on(entries):
    data = export_of(entries)
    verdict = verify_bytes(data)
    assert combined([verify_bytes(data, share, 3) for share in range(3)]) == verdict
    return verdict


async def exported(fray, seat="gm"):
    return b"".join([chunk async for chunk in write_export(fray.archive, fray.encounter.seq, None, seat)])


@pytest.mark.parametrize("ruleset", ruleset_ids())
@pytest.mark.parametrize("seed", range(3))
async def test_a_random_fight_opens_as_it_was_and_verifies(ruleset, seed):
    fray = random_fight(ruleset, seed, commands=450 if seed == 0 else 80)
    data = await exported(fray)
    opened = open_bytes(data)
    assert (opened.archive.records, opened.encounter) == (fray.archive.records, fray.encounter)
    assert opened.archive.caches.keys() == fray.archive.caches.keys()
    verdict = verify_bytes(data)
    assert (verdict.differs, verdict.under_other_rules) == (None, 0)
    assert verdict.decided > 20


async def test_an_export_has_no_whisper_between_others():
    fray = Fray()
    ann, bob = fray.join("Ann"), fray.join("Bob")
    fray.do("say", ann, text="secret plot", to=bob)
    fray.do("say", ann, text="for the GM", to="gm")
    fray.do("say", text="from the GM", to=bob)
    unpacked = gzip.decompress(await exported(fray))
    assert b"secret" not in unpacked
    assert b"for the GM" in unpacked
    assert b"from the GM" in unpacked


def test_a_file_cut_off_anywhere_is_refused_as_cut_off(entries):
    whole = export_of(entries)
    for length in range(2, len(whole)):
        with pytest.raises(Rejected, match="cut off"):
            open_bytes(whole[:length])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a Fraylog export"),
        (b'{"entries": []}', "not a Fraylog export"),
        (gzip.compress(b"name,side\n"), "not a Fraylog export"),
        (gzip.compress(b"Fraylog export, format 2\nwho knows"), "newer Fraylog: the file is in format 2"),
        (export_of([msgspec.msgpack.encode([3, "who knows"])]), "newer Fraylog: entry 1 is in format 3"),
        (export_of([]), "no entries"),
        (export_of([b"\xc1"]), "entry 1 cannot be read"),
        (gzip.compress(b"Fraylog export, format 1\n\xff\xff\xff\xff"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_or_newer_file_is_refused_by_name(data, message):
    with pytest.raises(Rejected, match=message):
        open_bytes(data)


def test_a_command_that_this_release_lacks_points_to_a_newer_one(entries):
    with pytest.raises(Rejected, match=r"newer Fraylog.*entry 4 .*swoop"):
        open_bytes(export_of([*entries[:3], entries[3].replace(b"start", b"swoop")]))


def test_a_changed_byte_or_a_second_ending_is_noticed(entries):
    whole = export_of(entries)
    middle = len(whole) // 2
    for data in (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], whole + whole):
        with pytest.raises(Rejected, match="damaged"):
            open_bytes(data)


def test_a_file_that_unpacks_past_the_limit_is_refused(entries):
    with pytest.raises(Rejected, match="unpack to at most 1 MB") as caught:
        open_bytes(export_of([*entries, bytes(2**21)]), limit_bytes=2**20)
    assert caught.value.code == "too_large"


@pytest.mark.parametrize(
    ("number", "fields", "message"),
    [
        (1, {"events": ()}, "entry 1 does not open"),
        (4, {"seq": 5}, "entry 4 is missing"),
        (4, {"id": "e2"}, "entry 4 has no id"),
        (4, {"parent": 4}, "entry 4 does not follow"),
        (4, {"parent": 9, "head": 3}, "entry 4 does not follow"),
        (4, {"events": (e.PauseSet(True),)}, "entry 4 is not a fight entry"),
        (8, {"head": 2}, "entry 8 does not follow"),
        (9, {"head": 8}, "entry 9 does not follow"),
        (9, {"head": 0}, "entry 9 does not follow"),
    ],
)
def test_a_broken_chain_is_refused_at_its_first_break(entries, number, fields, message):
    with pytest.raises(Rejected, match=message):
        open_bytes(export_of(edited(entries, number, **fields)))


def test_an_image_must_be_whole_and_be_what_its_name_says(entries):
    stored, tiles = cut(saved(noise((600, 40))))
    good = [TileData(data) for data in tiles.values()]
    assert open_bytes(export_of(entries, Image(stored), *good, count=1)).images == [stored]
    other = [TileData(data) for data in cut(saved(noise((600, 40), 1)))[1].values()]
    for records in (good[:-1], other, good[::-1], [TileData(b"<html>")] * 3):
        with pytest.raises(Rejected, match=f"the image {stored.id}"):
            open_bytes(export_of(entries, Image(stored), *records, count=1))


def with_other_harm(entries, **fields):
    return edited(entries, 10, command=replace(decode_entry(entries[9]).command, amount=1), **fields)


def test_verify_names_the_first_entry_that_the_rules_decide_otherwise(entries):
    verdict = verdict_on(with_other_harm(entries))
    assert (verdict.ok, verdict.differs.seq, verdict.differs.cause) == (False, 10, "outcome")
    assert "Hans" in verdict.differs.label
    assert "is recorded as" in verdict.differs.detail


def test_verify_tells_an_entry_from_older_rules_apart(entries):
    verdict = verdict_on(with_other_harm(entries, revision=0))
    assert (verdict.ok, verdict.differs, verdict.under_other_rules) == (True, None, 1)
    assert (verdict.first_under_other_rules.seq, verdict.first_under_other_rules.cause) == (10, "older_rules")


def test_verify_finds_a_die_that_the_seed_did_not_give(entries):
    (said,) = decode_entry(entries[7]).events
    loaded = replace(
        said, rolled=replace(said.rolled, faces=(said.total % 20 + 1,)), total=said.total % 20 + 1
    )
    verdict = verdict_on(edited(entries, 8, events=(loaded,)))
    assert (verdict.ok, verdict.differs.seq, verdict.differs.cause) == (False, 8, "dice")


def test_verify_accepts_real_dice_and_dice_that_an_amend_kept_from_an_old_seed():
    fray = Fray()
    bert, hans = fray.add("Bert", "raiders"), fray.add("Hans", "farmers")
    started = fray.start()
    fray.attack(bert, hans)
    fray.roll_initiative({bert: [1], hans: [2]})
    fray.resolve(all=True)
    fray.write(lambda writer: writer.reseed())
    fray.do("amend", after=started.seq, insert={"type": "modify", "combatant": bert, "value": 1})
    verdict = verdict_on(fray.archive.records)
    assert verdict.ok
    assert verdict.rolls >= 6
