"""Plausible commands of every kind, chosen from what a GM sees. Many are refused, as real ones are."""


def random_command(rng, view, seq, *, head_moves=True):
    if head_moves and rng.random() < 0.15:
        return _head_move(rng, view, seq)
    if len(view["combatants"]) < 3:
        return _newcomer(rng)
    return _next_in_the_round(rng, view) if rng.random() < 0.6 else _override(rng, view)


def _point(rng):
    return [rng.randrange(12), rng.randrange(8)]


def _newcomer(rng):
    return {
        "type": "add_combatant",
        "name": f"Fighter {rng.randrange(100)}",
        "side": rng.choice(["red", "blue", "green"]),
        "at": _point(rng),
        "hidden": rng.random() < 0.2,
        "open": rng.random() < 0.3,
    }


def _next_in_the_round(rng, view):
    who, whom = rng.choices(list(view["combatants"]), k=2)
    attack = {"type": "attack", "target": whom}
    if view["phase"] == "setup":
        return rng.choice([{"type": "start"}, _newcomer(rng)])
    if view["phase"] == "declare":
        return rng.choice(
            [
                {"type": "declare", "combatant": who, "feat": attack},
                {
                    "type": "declare",
                    "combatant": who,
                    "feat": {"type": "act", "effect": "heal", "targets": [whom]},
                },
                {"type": "declare_defaults"},
                {"type": "roll_initiative"},
            ]
        )
    for turn in (turn for step in view["order"] for turn in step):
        if "question" in turn and rng.random() < 0.7:
            return {"type": "choose", "combatant": turn["combatant"], "choice": turn["question"]["default"]}
    return rng.choice(
        [
            {"type": "resolve"},
            {"type": "resolve", "ask": [who]},
            {"type": "resolve", "all": True},
            {"type": "request_feat", "combatant": who, "feat": attack},
            {"type": "answer_request", "combatant": who, "allow": True},
        ]
    )


def _override(rng, view):
    who = {"combatant": rng.choice(list(view["combatants"]))}
    return rng.choice(
        [
            {"type": "move", **who, "to": _point(rng)},
            {"type": "move", **who, "to": _point(rng)},
            {"type": "face", **who, "facing": rng.randrange(360)},
            {"type": "harm", **who, "amount": rng.randrange(1, 4)},
            {"type": "heal", **who, "amount": rng.randrange(1, 9)},
            {"type": "update_combatant", **who, "hidden": rng.random() < 0.4},
            {"type": "update_combatant", **who, "alias": rng.choice(["", "A stranger"]), "side": "red"},
            {"type": "add_condition", **who, "condition": {"name": "dazed", "rounds": rng.randrange(1, 3)}},
            {"type": "set_status", **who, "status": rng.choice([None, None, "fled", "standing"])},
            {"type": "set_initiative", **who, "value": rng.randrange(1, 20)},
            {"type": "modify", **who, "value": rng.randrange(-2, 3)},
            {"type": rng.choice(["remove_combatant", "duplicate"]), **who},
            {"type": "assign", **who, "seat": rng.choice([None, *view["seats"]])},
            {"type": "paint_fog", "rectangles": [[*_point(rng), 3, 2]], "cover": rng.random() < 0.5},
            {"type": "draw", "drawing": {"shape": "line", "points": [_point(rng), _point(rng)]}},
            {"type": "say", "text": rng.choice(["Hold the door!", "/roll 2d6"])},
            _newcomer(rng),
        ]
    )


def _head_move(rng, view, seq):
    recent = rng.randint(max(1, seq - 12), seq)
    change = _override(rng, view) if view["combatants"] else _newcomer(rng)
    move = rng.choice(
        [
            {"type": "undo"},
            {"type": "undo"},
            {"type": "undo", "seq": recent},
            {"type": "redo"},
            {"type": "rewind", "to": recent, "reroll": rng.random() < 0.3},
            {"type": "amend", "seq": recent, "drop": True},
            {"type": "amend", "after": recent, "insert": change},
        ]
    )
    return {**move, "confirm": True}
