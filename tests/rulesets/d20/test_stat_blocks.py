"""Stat blocks as GMs paste them."""

import re
from textwrap import fill

import pytest

from fraylog.files.rosters.reading import read_for_library
from fraylog_events.errors import Rejected
from tests.rulesets.d20.samples import DRAKE, HIT, SAMPLES, WARDEN, has, read, sheet_of

HEAD = "Thing\nMedium ooze, unaligned\nArmor Class 12\nHit Points 9 (2d8)\nSpeed 30 ft.\n" + (
    "STR DEX CON INT WIS CHA\n10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0)\n"
)


def with_actions(*lines):
    return sheet_of(HEAD + "Challenge 1\nActions\n" + "\n".join(lines))


def by_name(items):
    return {each["name"]: each for each in items}


def as_in_a_pdf(text, width):
    return "\n".join([fill(line, width, break_on_hyphens=True) for line in text.splitlines() if line])


def test_the_older_wording():
    roster = read(SAMPLES["older.md"])
    (drake,) = roster.combatants
    sheet = drake["sheet"]
    has(drake, name="Marsh Drake", size=2, darkvision=12)
    has(sheet, ac=16, hp=76, hit_dice="9d10+27", speed=30, str=18, int=8, challenge="5", proficiency=3)
    has(sheet, resistances=["cold", "nonmagical weapons, unless silvered"], immunities=["acid"])
    has(sheet, condition_immunities=["Paralysed", "Poisoned"], legendary_actions=2, legendary_resistance=2)
    has(sheet, multiattack=["Bite", "Claw", "Claw"], spell_dc=13, spell_ability="cha")
    has(sheet["saves"], dex=4, con=6, str=None)
    bite, claw = sheet["attacks"]
    has(bite, bonus=7, reach=10, damage="2d10+4", extra_damage="1d6", extra_type="acid", text="")
    has(bite["rider"], save="Con", difficulty=14, condition="Poisoned", rounds=10, until="a save")
    has(claw, damage="1d6+4", damage_type="slashing", text="Rope that it touches rots by dawn.")
    acts = by_name(sheet["acts"])
    has(
        acts["Bog Breath"],
        area="cone",
        size=30,
        amount="6d8",
        on_save="half",
        recharge="5-6",
        by_default=True,
    )
    has(acts["Hold Person"], uses=2, condition="Paralysed", concentration=True)
    has(acts["Horn Guard"], cost="reaction", ac_bonus=2, melee_only=True)
    has(acts["Swipe"], cost="legendary action", attack="Claw", text="")
    has(acts["Surge"], legendary_cost=2, on_self=True, size=10, save="Str", condition="Prone")
    assert "bog lantern (at will)" in by_name(sheet["traits"])["Innate Spellcasting"]["text"]
    assert roster.by_hand[0][:3] == ["Reed Shadow", "Innate Spellcasting", "part of Claw"]
    assert all(each in drake["notes"] for each in ("Large dragon", "swim 40", "Survival +3", "Draconic"))
    assert roster.warnings == roster.skipped == []


def test_the_newer_wording():
    sheet = sheet_of(WARDEN)
    has(sheet, ac=17, initiative=5, hp=52, str=16, int=8, challenge="3", extra_attacks=1)
    has(sheet, immunities=["poison"], condition_immunities=["Frightened", "Poisoned"])
    has(
        sheet,
        regeneration=5,
        regeneration_stopped_by=["fire", "radiant"],
        multiattack=["Halberd"] * 2,
        traits=[],
    )
    has(sheet["saves"], str=5, wis=3, dex=None)
    halberd, sling = sheet["attacks"]
    has(halberd["rider"], condition="Prone", largest="large")
    has(sling, range=30, long_range=120, thrown=False)
    bell, word, parry = sheet["acts"]
    has(
        bell, on_self=True, size=15, amount="3d6", on_save="half", condition="Deafened", recharge="6", text=""
    )
    has(bell, rounds=1, counted_at="end of the giver's turn")
    has(word, cost="bonus action", uses=2, range=30, save="Wis", condition="")
    assert "owes a toll" in word["text"]
    has(parry, ac_bonus=2, text="")


def test_a_web_page_reads_as_markdown_does():
    assert read(DRAKE).combatants == read(SAMPLES["older.md"]).combatants


@pytest.mark.parametrize("text", [DRAKE, WARDEN], ids=["older", "newer"])
def test_lines_may_be_wrapped_anywhere(text):
    whole = read(text).combatants
    for width in range(44, 80, 2):
        assert read(as_in_a_pdf(text, width).replace("\n", "\r\n")).combatants == whole, width


def test_a_stat_block_may_be_one_long_line():
    assert sheet_of(" ".join(WARDEN.split())) == sheet_of(WARDEN)


def test_half_a_stat_block_is_refused_with_what_it_lacks():
    with pytest.raises(Rejected, match="Armor Class and Hit Points"):
        read(HEAD.replace("Armor Class 12\n", ""))
    with pytest.raises(Rejected, match="after Toll Warden needs a line for Armor Class"):
        read(WARDEN + HEAD.replace("Class 12", "Class varies"))


def test_a_sentence_that_is_read_in_part_says_which_part():
    (attack,) = with_actions(f"Claw. {HIT}, and the target is knocked prone and drops its hat.")["attacks"]
    assert attack["text"] == "The target is knocked prone and drops its hat. (Automatic: Prone.)"


@pytest.mark.parametrize(
    "words",
    [
        ". If the target is Large or smaller, it is grappled (escape DC 13).",
        ", and a Large or smaller target is grappled (escape DC 13).",
        ". The target is grappled (escape DC 13) if it is a Large or smaller creature.",
    ],
)
def test_a_limit_of_size_is_automatic(words):
    (attack,) = with_actions(f"Claw. {HIT}{words}")["attacks"]
    has(attack["rider"], condition="Grappled", escape_dc=13, largest="large")
    assert attack["text"] == ""


def test_a_save_may_bring_two_types_of_damage_in_a_wide_line():
    (act,) = with_actions(
        "Gale. Strength Saving Throw: DC 12, each creature in a 60-foot-long, 10-foot-wide Line. Failure: 7 (2d6) Cold"
        " damage plus 4 (1d8) Thunder damage. If the target is a Medium or smaller creature, it has the Prone"
        " condition. Success: Half damage only."
    )["acts"]
    has(act, size=60, width=10, amount="2d6", damage_type="cold", extra_damage="1d8", extra_type="thunder")
    has(act, condition="Prone", largest="medium", text="")


def test_a_terse_save_halves_only_the_damage_before_it():
    (attack,) = with_actions(f"Claw. {HIT} and 7 (2d6) poison damage (DC 12 Con half).")["attacks"]
    has(attack, damage="1d6+2", extra_damage="", text="")
    has(attack["rider"], save="Con", difficulty=12, harm="2d6", on_save="half")


def test_further_damage_with_an_if_is_left_to_the_gm():
    (attack,) = with_actions(f"Claw. {HIT}, plus 2 (1d4) Slashing damage if the attack roll had Advantage.")[
        "attacks"
    ]
    has(
        attack,
        damage="1d6+2",
        extra_damage="",
        text="Plus 2 (1d4) Slashing damage if the attack roll had Advantage.",
    )


def test_several_at_once_go_to_the_fight_or_the_library():
    text = f"My monsters for Friday\n\n{DRAKE}\n{WARDEN}{SAMPLES['older.md']}"
    roster = read(text)
    assert [each["sheet"] for each in roster.combatants] == [
        sheet_of(each) for each in (DRAKE, WARDEN, DRAKE)
    ]
    assert "My monsters for Friday" in roster.warnings[0]
    assert len(read_for_library(text.encode(), "d20", {}, 3).combatants) == 3
    with pytest.raises(Rejected, match="at most 2"):
        read_for_library(text.encode(), "d20", {}, 2)


LORE = "They nest in old mills. Millers hate them.\n\n**Bad Tenants.** They never pay."


@pytest.mark.parametrize(
    ("first", "between"),
    [
        (WARDEN, LORE),
        (SAMPLES["older.md"], f"<img src='mill.png' />\n\n\\columnbreak\n\n{LORE} One bit 3 of them."),
        (f"## {WARDEN}", f"## Where 2 of them live\n{LORE}"),
        (f"{{{{monster,frame\n{WARDEN}}}}}", f"{{{{note\n##### At the table\n{LORE}\n}}}}"),
    ],
    ids=["paragraph", "end of the quote", "heading", "end of the frame"],
)
def test_lore_between_stat_blocks_goes_to_the_notes(first, between):
    roster = read(f"{first}\n\n{between}\n\n{DRAKE}")
    assert [each["sheet"] for each in roster.combatants] == [sheet_of(first), sheet_of(DRAKE)]
    assert "Bad Tenants. They never pay." in roster.combatants[0]["notes"]
    assert [roster.combatants[0]["name"] in each for each in roster.warnings] == [True]


def test_a_stat_block_goes_on_in_the_next_column():
    text = SAMPLES["older.md"]
    assert read(text.replace("> ### Reactions", "\n\\columnbreak\n\n___\n> ### Reactions")) == read(text)


def test_comments_pictures_and_marks_of_code_are_no_part_of_a_stat_block():
    text = SAMPLES["older.md"]
    marked = text.replace("Marsh Drake", f"Marsh Drake <!-- {'see ' * 40}-->\n> ![](drake.png)")
    marked = re.sub(r"\d+d\d+(?: \+ \d+)?", r"`\g<0>`", marked)
    assert read(f"<style>\n.page {{ color: red }}\n</style>\n{marked}") == read(text)


def test_words_may_be_broken_at_the_ends_of_lines():
    broken = WARDEN.replace("Slashing", "Slash-\ning").replace("Deafened", "Deaf- ened")
    assert read(broken.replace("using Halberd", "using Hal- berd")) == read(WARDEN)


def test_the_newer_layout_of_homebrewery():
    (eel,) = read(SAMPLES["newer.md"]).combatants
    has(eel, name="Lock Eel", size=2)
    has(eel["sheet"], ac=12, hp=22, initiative=-1, challenge="1", immunities=["lightning"], traits=[])
    has(eel["sheet"], str=16, dex=8, con=11, int=2, wis=12, cha=4)
    has(eel["sheet"]["saves"], str=5, wis=3, con=None)
    assert "Habitat. Canals" in eel["notes"]


@pytest.mark.parametrize(
    "words",
    [
        "If it charged, the target must succeed on a DC 12 Strength saving throw or be knocked prone.",
        "If the target is already grappled, it is restrained.",
        "The target is knocked prone if it is flying.",
        "The target must win a Strength contest or be pulled up to 20 feet toward the thing.",
        "The thing can choose that the target is blinded.",
        "The target is immune to being charmed and frightened.",
        "The thing has the Invisible condition until the end of its next turn.",
        "The thing must succeed on a DC 10 Dexterity saving throw or fall prone.",
        "The target takes 3 (1d6) fire damage at the start of each of its turns.",
    ],
)
def test_what_follows_a_hit_only_at_times_is_left_to_the_gm(words):
    (attack,) = with_actions(f"Claw. {HIT}. {words}")["attacks"]
    has(attack, rider=None, extra_damage="", text=words)


@pytest.mark.parametrize(
    ("words", "blows", "is_whole"),
    [
        ("The thing makes two melee attacks.", ["Claw", "Claw"], True),
        ("The thing attacks twice with its claws.", ["Claw", "Claw"], True),
        (
            "The thing makes one Barbed Tail attack and two Claw attacks.",
            ["Barbed Tail", "Claw", "Claw"],
            True,
        ),
        ("It makes two attacks: one with its tail and one with its claws.", ["Barbed Tail", "Claw"], True),
        ("The thing makes two claw attacks or three tail attacks.", ["Claw", "Claw"], False),
        ("The thing makes two claw attacks. It then burrows.", ["Claw", "Claw"], False),
        ("The thing makes two attacks: one with its claw and one with its beak.", [], False),
        ("The thing makes 1d4 claw attacks.", [], False),
    ],
)
def test_multiattacks(words, blows, is_whole):
    sheet = with_actions(
        f"Multiattack. {words}", f"Claw. {HIT}.", f"Barbed Tail. {HIT.replace('1d6', '1d4')}."
    )
    assert sheet["multiattack"] == blows
    assert sheet["traits"] == [{"name": "Multiattack", "text": words}] * (not is_whole)


def test_breaths_share_their_recharge_and_a_weapon_has_both_its_grips():
    save = "Each creature in a 15-foot cone must succeed on a DC 11 Constitution saving throw or"
    sheet = with_actions(
        f"Axe. {HIT}, or 6 (1d8 + 2) slashing damage if used with two hands.",
        "Breath Weapons (Recharge 6). The thing uses one of the following breath weapons.",
        f"Cold Breath. {save} take 7 (2d6) cold damage.",
        f"Dull Breath. {save} be stunned until the end of its next turn.",
    )
    assert [(each["name"], each["damage"]) for each in sheet["attacks"]] == [
        ("Axe", "1d6+2"),
        ("Axe (two hands)", "1d8+2"),
    ]
    assert [(each["pool"], each["recharge"], each["on_save"]) for each in sheet["acts"]] == [
        ("Breath Weapons", "6", "nothing")
    ] * 2


def test_odd_and_missing_figures_are_named_and_cost_nothing_else():
    head = HEAD.replace("Class 12", "Class 99").replace(
        "Speed 30 ft.", "Damage Resistances fire, cold while it sings"
    )
    roster = read(f"{head}Actions\nClaw. {HIT}.\nMaw. {HIT.replace('1d6', '900d6')}.")
    sheet = roster.combatants[0]["sheet"]
    assert "armour class 10, speed 30" in roster.warnings[0]
    assert roster.by_hand == [["Armor Class", "Damage Resistances", "Maw"]]
    assert (sheet["resistances"], [each["name"] for each in sheet["attacks"]]) == ([], ["Claw"])
