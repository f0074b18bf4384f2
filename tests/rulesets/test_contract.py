"""What the engine asks of every installed ruleset."""

import re
from collections import Counter
from functools import cache
from itertools import product
from math import sqrt
from random import Random

import msgspec
import pytest

from fraylog_events.decide import decide
from fraylog_events.dice import faces_of
from fraylog_events.draft import Draft, Mint
from fraylog_events.errors import Rejected
from fraylog_events.evolve import evolve_all
from fraylog_events.forecast import MAX_ROUNDS, play_fights
from fraylog_events.forecast.dice import RandomDice
from fraylog_events.model.commands import FightCommand, Perform
from fraylog_events.model.entry import decode_entry
from fraylog_events.model.events import Fell
from fraylog_events.model.outcomes import Harm
from fraylog_events.model.state import Fight
from fraylog_events.odds import feat_odds
from fraylog_events.rules import Play
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from fraylog_events.views import GM, Knowledge
from tests.rulesets.random_data import SECRET
from tests.rulesets.random_fight import RandomFight
from tests.support.fights import Fray

SEEDS = range(30)

pytestmark = pytest.mark.parametrize("id", ruleset_ids())


def played(id, seed):
    game = RandomFight(id, seed)
    for _ in range(4):
        game.play_round()
    return game


@cache
def games(id):
    return [played(id, seed) for seed in SEEDS]


def entries(game):
    return [decode_entry(record) for record in game.fray.archive.records]


def test_it_has_its_own_id_and_the_four_common_feats(id):
    rulebook = open_rulebook(id)
    assert rulebook.ruleset.id == id
    declarable = {feat["type"] for feat in rulebook.schemas()["feats"] if not feat["gm_only"]}
    assert declarable >= {"attack", "wait", "act", "improvise"}


def test_an_empty_sheet_and_every_preset_stand_unhurt_and_read_back_the_same(id):
    rulebook = open_rulebook(id)
    options = rulebook.read_options({})
    assert rulebook.ruleset.presets
    for written in [{}, *(preset.sheet for preset in rulebook.ruleset.presets)]:
        sheet = rulebook.read_sheet(written, options)
        vitals = rulebook.assess_sheet(sheet, options)
        assert (vitals.vigour, vitals.down) == (100, "")
        assert rulebook.read_sheet(sheet, options) == sheet


def test_examples_have_open_sheets_and_default_feats_fight_them_to_an_end(id):
    rulebook = open_rulebook(id)
    assert rulebook.ruleset.examples
    for example in rulebook.ruleset.examples:
        fight = Fray(id, example=example.id).fight
        assert all(each.open for each in fight.combatants.values())
        assert any(each.playable for each in fight.combatants.values())
        assert max(play_fights(rulebook, fight, 20, Random(1)).lengths) < MAX_ROUNDS


def test_random_fights_never_raise_and_can_be_played_out(id):
    contested = [
        game for game in games(id) if len({each.side for each in game.fray.fight.combatants.values()}) > 1
    ]
    lengths = [max(play_fights(game.rulebook, game.fray.fight, 1, Random(1)).lengths) for game in contested]
    # The rest have someone whom nothing can hurt, or whom the GM keeps standing.
    assert sum(length < MAX_ROUNDS for length in lengths) > len(SEEDS) / 2
    accepted = sum((game.accepted for game in games(id)), Counter())
    assert accepted.keys() >= {"attack", "wait", "act", "improvise", "remove_combatant", "update_combatant"}


def test_random_fights_replay_to_the_same_state(id):
    for game in games(id):
        logged = entries(game)
        assert evolve_all(Fight(), [event for entry in logged for event in entry.events]) == game.fray.fight
        again = Fray(id, seed=game.seed)
        for entry in logged[1:]:
            assert isinstance(entry.command, FightCommand)
            again.write(lambda writer, entry=entry: writer.submit(entry.command, entry.author, ""))
        assert again.fight == game.fray.fight


def test_nothing_from_a_secret_sheet_reaches_spectators(id):
    def texts(sheet):
        return re.findall(r'(?<=[:\[,])"([^"]{4,})"(?!:)', msgspec.json.encode(sheet).decode())

    for game in games(id):
        public = msgspec.json.encode([game.fray.cards(None), game.fray.view(None)]).decode()
        assert SECRET.lower() not in public.lower()
        plain = texts(game.rulebook.read_sheet({}, game.fray.fight.options))
        worn = {text for each in game.fray.fight.combatants.values() for text in texts(each.sheet)}
        # A single word, such as a kind of defence, may be in a public sentence by chance.
        phrases = [text for text in worn if " " in text and text not in plain]
        assert [text for text in phrases if re.search(rf"\b{re.escape(text)}", public)] == []
    assert any(SECRET in msgspec.json.encode(game.fray.cards()).decode() for game in games(id))


def test_spectators_get_no_number_from_a_fight_between_secret_sheets(id):
    cards = [card for game in games(id) for card in game.fray.cards(None) if card["kind"] == "feat"]
    assert any("checks" in card for card in cards)
    for card in cards:
        assert not re.search(r"\d", re.sub(r"Someone \d+", "", card["text"])), card
        assert all(blow["amount"] is None for blow in card.get("blows", ()))
        for check in card.get("checks", ()):
            # A total may be shown where it is no more than the dice.
            assert check["total"] in ("", str(sum(sum(roll["faces"]) for roll in check["rolls"]))), card


def test_every_roll_knows_its_own_chances(id, monkeypatch):
    rolls, original = {}, Play.roll

    def noting(play, roll, roller, purpose, *arguments, **named):
        rolls.setdefault((type(roll), roll.notation, purpose), roll)
        return original(play, roll, roller, purpose, *arguments, **named)

    monkeypatch.setattr(Play, "roll", noting)
    for seed in SEEDS[:4]:
        played(id, seed)
    random, checked = Random(1), 0
    for roll in rolls.values():
        try:
            chances = roll.chances()
        except Rejected:
            continue
        assert sum(chances.values()) == 1, roll.notation
        likeliest = max(chances, key=chances.get)
        throws = [roll.throw(lambda sides: random.choice(faces_of(sides))) for _ in range(300)]
        # A lumped tail is no single value's chance.
        if set(throws) <= chances.keys():
            assert agrees(throws.count(likeliest), 300, float(chances[likeliest])), roll.notation
        checked += 1
    assert checked > 2


def agrees(count, tries, chance):
    return abs(count - tries * chance) <= 4.5 * sqrt(tries * chance * max(0, 1 - chance)) + (
        2 if chance else 0
    )


def test_the_largest_modifiers_settle_an_attack_without_stalling_its_odds(id):
    rulebook, hits = open_rulebook(id), {}
    for check, value in product(rulebook.ruleset.checks, [-100_000, 100_000]):
        fray = Fray(id)
        one, other = fray.add("One", "red"), fray.add("Other", "blue")
        fray.do("modify", combatant=one, check=check, value=value)
        sight = Knowledge(fray.encounter.table, fray.fight, GM)
        hits[check, value] = feat_odds(rulebook, sight, one, {"type": "attack", "target": other}).hit
    assert hits["attack", -100_000] < 0.1 < 0.5 < hits["attack", 100_000]


def test_odds_agree_with_sampled_play(id):
    uncertain = 0
    for game in games(id):
        uncertain += sum(compare_odds(game) for _ in range(3))
    assert uncertain >= 5


def hits_target(outcomes, target, routine):
    if routine and any(each.target == target for each in outcomes):
        return any(each.result == "hit" and each.target == target for each in outcomes if each.form == "card")
    lines = [each for each in outcomes if each.form == "line" and each.target == target]
    return (lines or outcomes)[0].result in ("hit", "success", "done")


def compare_odds(game, tries=150):
    """Checks the odds of one random feat, and returns whether it could go either way."""
    fight, actor, feat = game.fray.fight, game.anyone(), game.feat()
    if feat.get("area", "none") != "none" and not feat.get("targets"):
        return False
    if feat.get("range") and fight.turns and fight.turns.is_open(actor):
        # In its own turn the actor would close in first, which `perform` does only for an attack.
        return False
    try:
        odds = feat_odds(game.rulebook, Knowledge(game.fray.encounter.table, fight, GM), actor, feat)
    except Rejected:
        return False
    target = feat.get("target") or next(iter(feat.get("targets", ())), actor)
    declared = msgspec.structs.replace(fight.combatants[actor], feat=feat)
    fight = msgspec.structs.replace(fight, combatants=fight.combatants | {actor: declared})
    dice, hits, falls, damage = RandomDice(game.random), 0, 0, Counter()
    for _ in range(tries):
        draft = Draft(fight, game.rulebook, dice, Mint(b"", ""))
        decide(draft, Perform(actor, feat))
        outcomes = draft.events[0].outcomes
        hits += hits_target(outcomes, target, routine=feat["type"] == "attack")
        fell = [event.combatant for event in draft.events if isinstance(event, Fell)]
        falls += target in fell
        effects = [effect for outcome in outcomes for effect in outcome.effects if effect.target == target]
        damage[sum(effect.wound.amount for effect in effects if isinstance(effect, Harm))] += 1
    assert agrees(hits, tries, odds.hit), feat
    assert agrees(falls, tries, odds.out), feat
    seen = chance = 0
    for amount, its_chance in odds.damage:
        seen, chance = seen + damage.pop(amount, 0), chance + its_chance
        assert agrees(seen, tries, chance), feat
    return 0 < odds.hit < 1
