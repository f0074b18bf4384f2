"""Commands that make and change secrets, none of which acts on anything that a player can see."""

# Secret combatants have this in their notes, and secret drawings in their labels.
MARK = "Secret"
# This part of the board stays under fog. Open play keeps to the left of it.
VAULT = [15, 0, 15, 20]


def secret_command(rng, twin):
    secrets = [id for id in twin.fight.combatants if twin.is_secret(id)]
    if len(secrets) < 2:
        return _newcomer(rng)
    if rng.random() < 0.25:
        return _aside(rng, twin)
    id, other = rng.choices(secrets, k=2)
    who = {"combatant": id}
    feat = rng.choice(
        [{"type": "wait"}, {"type": "act", "effect": "heal", "targets": [other]}, {"type": "improvise"}]
    )
    if twin[id].at and twin[id].at[0] > VAULT[0] and rng.random() < 0.1:
        return {"type": "perform", **who, "feat": cloud("circle", 1, [VAULT[0] + 2.5, rng.randrange(9)], 2)}
    if twin.fight.turns and rng.random() < 0.3:
        taking = {"type": "take", **who, "feat": rng.choice([feat, {"type": "attack", "target": other}])}
        return rng.choice([taking, {**taking, "real_dice": "everyone"}, {"type": "end_turn", **who}])
    return rng.choice(
        [
            _newcomer(rng),
            {"type": "move", **who, "to": rng.choice([_in_the_vault(rng), None, [60, 5]])},
            {"type": "face", **who, "facing": rng.randrange(360)},
            {"type": "update_combatant", **who, "name": _word(rng), "size": rng.choice([1, 2, 6])},
            {"type": "update_combatant", **who, "side": _side(rng), "open": True, "playable": True},
            {"type": "duplicate", **who, "at": rng.choice([None, [2.5, 2.5]])},
            {"type": "remove_combatant", **who},
            {"type": "bring_in", **who},
            {"type": "rest", "combatants": [id]},
            {"type": "declare", **who, "feat": feat},
            {"type": "declare", **who, "feat": feat},
            {"type": "withdraw", **who},
            {"type": "perform", **who, "feat": {"type": "attack", "target": other}},
            {"type": "set_initiative", **who, "value": rng.randrange(1, 20)},
            {"type": "harm", **who, "amount": rng.choice([1, 50])},
            {"type": "heal", **who, "amount": 50},
            {"type": "set_wounds", **who, "wounds": []},
            {"type": "modify", **who, "value": 2},
            {"type": "set_status", **who, "status": rng.choice([None, "fled"])},
            {"type": "add_condition", **who, "condition": {"name": _word(rng), "rounds": 1}},
            {"type": "assign", **who, "seat": twin.keeper},
            {"type": "batch", "commands": [{"type": "harm", **who, "amount": 1}, _newcomer(rng)]},
        ]
    )


def cloud(shape, size, at, rounds):
    return {
        "type": "act",
        "effect": "harm",
        "amount": "1d4",
        "area": shape,
        "size": size,
        "at": at,
        "stays": rounds,
    }


def _aside(rng, twin):
    """A secret that is not a combatant."""
    shape = rng.choice(["line", "rectangle"])
    drawn = [id for id, each in twin.fight.board.drawings.items() if MARK in each.label]
    return rng.choice(
        [
            {"type": "say", "text": f"/w Keeper {rng.choice([_word(rng), '/roll 1d20'])}"},
            {
                "type": "draw",
                "drawing": {
                    "shape": shape,
                    "points": [_in_the_vault(rng), _in_the_vault(rng)],
                    "label": _word(rng),
                },
            },
            {"type": "erase", "drawing": rng.choice([*drawn, "none"])},
            {"type": "name_branch", "branch": 1, "name": _word(rng)},
        ]
    )


def _newcomer(rng):
    # Half a cell off the grid, so that it never stands where the copy of an open combatant would go.
    place = rng.choice(
        [{"at": _in_the_vault(rng)}, {"at": [rng.randrange(8) + 0.5, 2.5], "hidden": True}, {}]
    )
    return {"type": "add_combatant", "name": _word(rng), "side": _side(rng), "notes": MARK, **place}


def _in_the_vault(rng):
    return [VAULT[0] + 0.5 + rng.randrange(2), rng.randrange(9)]


def _side(rng):
    return rng.choice(["red", "blue", "green", _word(rng)])


def _word(rng):
    return f"{MARK} {rng.randrange(10**6)}"
