import random

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.model.values import plain
from tests.support.fights import Fray
from tests.support.refusals import refused


def all_told(fray, seat):
    """Everything that a viewer can get out of the encounter."""
    told = [
        fray.view(seat),
        fray.cards(seat),
        *(fray.ask(query, seat) for query in ("timeline", "recap", "steps")),
    ]
    for seq in range(fray.encounter.seq + 2):
        for query in ("view_at", "moment"):
            try:
                told.append(fray.ask(query, seat, seq))
            except Rejected as refusal:
                told.append(refusal.message)
    return plain(told)


def with_secrets(secrets, seed):
    """The same open play, with secrets drawn from `secrets`. Returns all that a player and a spectator got."""
    fray, open_play = Fray("totte"), random.Random(seed)
    word = lambda: f"secret {secrets.random()}"  # noqa: E731
    hero = fray.add("Hero", "heroes", at=[1, 1])
    ann = fray.join("Ann", hero)
    sheet = lambda: {"strength": secrets.randrange(9), "weapon": secrets.choice(["dagger", "pike"])}  # noqa: E731
    (ogre,) = fray.do(
        "add_combatant", name=word(), alias="Brute", side="foes", sheet=sheet(), at=[2, 2]
    ).minted
    lurker = fray.add(word(), word(), at=[secrets.randrange(9), 1], hidden=True, **sheet())
    fray.do("paint_fog", rectangles=[[10, 0, 10, 10]], cover=True)
    fogged = fray.add(word(), "foes", at=[10 + secrets.randrange(9), 1], **sheet())
    fray.start()
    live = []
    for _ in range(40):
        unseen, corner = secrets.choice([lurker, fogged]), [10 + secrets.randrange(9), secrets.randrange(9)]
        secret = secrets.choice(
            [
                {"type": "move", "combatant": unseen, "to": corner},
                {
                    "type": "update_combatant",
                    "combatant": ogre,
                    "sheet": sheet(),
                    "notes": word(),
                    "name": word(),
                },
                {"type": "update_combatant", "combatant": hero, "notes": word()},
                {
                    "type": "declare",
                    "combatant": secrets.choice([ogre, unseen]),
                    "feat": {"type": "attack", "target": hero},
                },
                {"type": "withdraw", "combatant": ogre},
                {"type": "modify", "combatant": ogre, "value": secrets.randrange(3), "label": word()},
                {"type": "add_condition", "combatant": unseen, "condition": {"name": word()}},
                {"type": "draw", "drawing": {"shape": "line", "points": [corner, [15, 5]], "label": word()}},
            ]
        )
        fray.send(secret)
        fray.do("say", text=word(), to="gm")
        fray.do("move", ann, combatant=hero, to=[open_play.randrange(9), open_play.randrange(9)])
        live.append(plain([fray.view(ann), fray.view(None)]))
    return live, all_told(fray, ann), all_told(fray, None)


@pytest.mark.parametrize("seed", range(2))
def test_encounters_that_differ_only_in_secrets_look_the_same(seed):
    assert with_secrets(random.Random(seed), seed) == with_secrets(random.Random(seed + 100), seed)


def test_a_hidden_attacker_is_in_nothing_that_players_get(barn):
    fray = barn.fray
    weapon = {"name": "Marker blade", "melee": 9, "wound": 3}
    assassin = fray.add("Marker assassin", "Marker guild", at=[6, 6], hidden=True, weapon=weapon)
    fray.do("update_combatant", combatant=assassin, picture="ab" * 16)
    fray.attack(assassin, barn.hans)
    fray.attack(barn.bert, assassin)
    fray.roll_initiative({assassin: [1], barn.bert: [2]})
    fray.resolve({assassin: [4, 4]})
    fray.resolve(all=True)
    for seat in (barn.ann, None):
        told = str(all_told(fray, seat))
        assert "Hans is struck by something unseen." in told
        assert not any(secret in told for secret in ("Marker", assassin, "ab" * 16))
    assert "Marker blade" in str(fray.cards())


def test_a_blow_shows_a_viewer_only_the_terms_that_they_may_know(barn):
    fray = barn.fray
    fray.attack(barn.hans, barn.bert)
    fray.roll_initiative({barn.hans: [1], barn.bert: [2], barn.johan: [2]})
    fray.resolve({barn.hans: [8, 8, 8, 4, 4]})
    attack, damage = next(card for card in fray.cards(barn.ann) if card.get("result") == "hit")["checks"]
    assert [term["label"] for term in attack["terms"]] == [
        "dexterity",
        "melee",
        "short spear",
        "shift from the dice",
    ]
    for check in (attack, damage):
        assert (check["against"], check["secret_against"], check["total"]) == ([], True, "")
    assert "battle axe" not in str(all_told(fray, barn.ann))
    assert fray.view(barn.ann)["combatants"][barn.bert]["health"] != "unhurt"


def test_other_sides_declarations_show_only_once_initiative_is_rolled(barn):
    fray = barn.fray
    fray.attack(barn.bert, barn.hans, damage="pummel")
    fray.attack(barn.hans, barn.bert, barn.ann)
    assert "feat" not in fray.view(barn.ann)["combatants"][barn.bert]
    assert "feat" not in fray.view(None)["combatants"][barn.hans]
    fray.roll_initiative()
    assert fray.view(barn.ann)["combatants"][barn.bert]["feat"] == {"type": "attack", "target": barn.hans}


def test_an_ambusher_hidden_during_set_up_is_in_no_history():
    fray = Fray("totte")
    ann = fray.join("Ann")
    ambusher = fray.add("Marker", "foes")
    fray.do("update_combatant", combatant=ambusher, hidden=True)
    fray.start()
    assert "Marker" not in str(all_told(fray, ann))


def test_scrubbing_to_before_a_reveal_shows_no_more_than_was_seen(barn):
    fray = barn.fray
    lurker = fray.add("Lurker", "raiders", hidden=True)
    before = fray.encounter.seq
    fray.do("update_combatant", combatant=lurker, hidden=False)
    fray.do("assign", combatant=barn.bert, seat=barn.ann)
    then = fray.ask("view_at", barn.ann, before)["combatants"]
    assert lurker not in then and "sheet" not in then[barn.bert]
    assert "Lurker appears." in [card["text"] for card in fray.cards(barn.ann)]


@pytest.mark.parametrize(
    "concealing",
    [
        {"hidden": True},
        {"alias": "A stranger"},
        {"type": "paint_fog", "rectangles": [[5, 5, 1, 1]], "cover": True},
    ],
)
def test_undoing_a_concealment_asks_first(barn, concealing):
    fray = barn.fray
    fray.send(
        concealing
        if "type" in concealing
        else {"type": "update_combatant", "combatant": barn.bert, **concealing}
    )
    assert "Bert" not in str(fray.view(barn.ann))
    with refused(fray, "would_reveal"):
        fray.do("undo")
    fray.do("undo", confirm=True)
    assert "Bert" in str(fray.view(barn.ann))


def test_a_false_name_outlasts_edits_and_keeps_the_true_one():
    fray = Fray("totte")
    (count,) = fray.do("add_combatant", name="Marker", alias="A beggar", side="foes").minted
    fray.start()
    fray.do("update_combatant", combatant=count, sheet={"strength": 6}, open=True)
    fray.do("duplicate", combatant=count)
    fray.do("harm", combatant=count, amount=6)
    assert [each["name"] for each in fray.view()["combatants"].values()] == ["Marker", "Marker 2"]
    assert [each["name"] for each in fray.view(None)["combatants"].values()] == ["A beggar", "A beggar 2"]
    assert "Marker" not in str(all_told(fray, None))


def test_a_hidden_id_is_answered_like_one_that_does_not_exist(barn):
    fray = barn.fray
    lurker = fray.add("Lurker", "raiders", hidden=True)
    for id in (lurker, "none"):
        for command in (
            {"type": "move", "combatant": id, "to": [1, 1]},
            {"type": "claim", "combatant": id},
            {"type": "declare", "combatant": barn.hans, "feat": {"type": "attack", "target": id}},
            {
                "type": "declare",
                "combatant": barn.hans,
                "feat": {"type": "act", "targets": [id], "effect": "?"},
            },
        ):
            with refused(fray, "not_found", r"^There is no such combatant\.$"):
                fray.send(command, barn.ann)


def test_a_whisper_reaches_only_its_two_ends(barn):
    fray = barn.fray
    bo = fray.join("Bo")
    fray.do("say", barn.ann, text="Marker", to="gm")
    heard = {seat: "Marker" in str(fray.cards(seat)) for seat in ("gm", barn.ann, bo, None)}
    assert heard == {"gm": True, barn.ann: True, bo: False, None: False}


def test_a_blast_does_not_count_the_hidden_among_its_victims(barn):
    fray = barn.fray
    lurkers = [fray.add("Lurker", "raiders", hidden=True) for _ in range(2)]
    blast = fray.do(
        "perform",
        combatant=barn.bert,
        feat={"type": "act", "effect": "harm", "targets": [*lurkers, barn.hans]},
    )
    told = {
        seat: [card for card in fray.cards(seat) if card["seq"] == blast.seq] for seat in ("gm", barn.ann)
    }
    assert len(told["gm"]) == 3
    assert [card["text"] for card in told[barn.ann]] == ["Bert uses an action on Hans: 1 harm."]
