"""Plausible commands of every kind, chosen from what a GM sees. Many are refused, as real ones are."""

_SWITCHES = ("free_movement", "players_enter_dice", "gm_enters_dice")
_FIST = {"name": "Fist", "bonus": 3, "damage": "1d4"}
_HOLD = {
    "name": "Hold",
    "level": 1,
    "condition": "Restrained",
    "rounds": 2,
    "concentration": True,
    "by_default": True,
}
# Sheets that bring a ruleset's reactions into play.
_SHEETS = {
    "d20": [
        {"hp": 12},
        {
            "attacks": [_FIST],
            "extra_attacks": 1,
            "acts": [{"name": "Parry", "cost": "reaction", "ac_bonus": 6}],
        },
        {
            "attacks": [_FIST],
            "legendary_actions": 1,
            "acts": [{"name": "Jab", "cost": "legendary action", "attack": "Fist"}],
        },
        {"slots": [2], "acts": [_HOLD], "at_zero": "death saves"},
    ]
}


def random_command(rng, view, seq, *, head_moves=True, seating=False):
    """With `seating`, seats are also removed and change their roles."""
    if head_moves and rng.random() < 0.15:
        return _head_move(rng, view, seq)
    if len(view["combatants"]) < 3:
        return _newcomer(rng, view)
    if view["next"]["rolls"] and rng.random() < 0.6:
        return _real_dice(rng, view["next"]["rolls"])
    chance = rng.random()
    if chance < 0.015 and head_moves:
        return {"type": "end"}
    if chance < 0.06:
        return _at_the_table(rng, view, seating)
    if chance < 0.12:
        return _on_the_board(rng, view)
    if chance < 0.17:
        return _in_the_dungeon(rng, view)
    return _next_in_the_round(rng, view) if chance < 0.65 else _override(rng, view)


def _point(rng):
    return [rng.randrange(12), rng.randrange(8)]


def _condition(rng):
    return {"name": rng.choice(["dazed", "Burning", "Asleep", "Prone"]), "rounds": rng.randrange(1, 3)}


def _newcomer(rng, view):
    return {
        "type": "add_combatant",
        "name": f"Fighter {rng.randrange(100)}",
        "side": rng.choice(["red", "blue", "green"]),
        "at": _point(rng),
        "hidden": rng.random() < 0.2,
        "open": rng.random() < 0.3,
        "sheet": rng.choice(_SHEETS[view["ruleset"]]) if view["ruleset"] in _SHEETS else {},
    }


def _real_dice(rng, requests):
    request = rng.choice(requests)
    face = rng.randint(-1, 1) if request["sides"] == "F" else rng.randint(1, request["sides"])
    return {
        "type": "roll",
        "faces": rng.choice([{}, *[{request["id"]: [face] * count} for count in range(3)]]),
    }


def _asking(rng):
    return {"real_dice": rng.choice(["", "table", "everyone"])}


def _next_in_the_round(rng, view):
    who, whom = rng.choices(list(view["combatants"]), k=2)
    attack = {"type": "attack", "target": whom}
    if view["phase"] == "setup":
        return rng.choice([{"type": "start"}, {"type": "explore"}, _newcomer(rng, view)])
    if view["next"]["between_fights"]:
        potion = {"type": "act", "name": "Potion", "effect": "heal", "amount": "1d6", "targets": [whom]}
        return rng.choice(
            [
                {"type": "start"},
                {"type": "start", "surprised": [who]},
                {"type": "explore"},
                rng.choice([{"type": "rest", "combatants": [who]}, {"type": "pass_time", "rounds": 2}]),
                {"type": "perform", "combatant": who, "feat": potion},
            ]
        )
    if view["next"]["by_turns"]:
        return _next_in_the_turn(rng, view, who, whom)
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
                {"type": "roll_initiative", **_asking(rng)},
                rng.choice([{"type": "withdraw", "combatant": who}, {"type": "roll_initiative"}]),
            ]
        )
    return _choice(rng, view) or rng.choice(
        [
            {"type": "resolve", **_asking(rng)},
            {"type": "resolve", "ask": [who], **_asking(rng)},
            {"type": "resolve", "all": True},
            {"type": "request_feat", "combatant": who, "feat": attack},
            {"type": "answer_request", "combatant": who, "allow": True},
        ]
    )


def _choice(rng, view):
    for turn in (turn for step in view["order"] for turn in step):
        if "question" in turn and rng.random() < 0.7:
            question = turn["question"]
            passing = ["-"] * (view["next"]["by_turns"] and rng.random() < 0.3)
            return {
                "type": "choose",
                "combatant": turn["combatant"],
                "choice": [*passing, question["default"]][0],
            }
    return None


def _next_in_the_turn(rng, view, who, whom):
    if view["phase"] == "declare":
        return {"type": "roll_initiative", **_asking(rng)}
    acting = [id for id in view["next"]["acting"] if id in view["combatants"]]
    actor = {"combatant": rng.choice(acting) if acting and rng.random() < 0.9 else who}
    attack = {"type": "attack", "target": whom}
    return _choice(rng, view) or rng.choice(
        [
            *[{"type": "take", **actor, "feat": attack, **_asking(rng)}] * 3,
            {"type": "take", **actor, "feat": {"type": "act", "effect": "heal", "targets": [whom]}},
            {"type": rng.choice(["move", "walk"]), **actor, "to": _point(rng)},
            *[{"type": "end_turn", **actor, **_asking(rng)}] * 2,
            *[{"type": "play_turn", **actor, "all": rng.random() < 0.5, **_asking(rng)}] * 2,
            {"type": "delay", **actor},
            rng.choice([{"type": "resolve"}, {"type": "answer_request", **actor, "allow": True}]),
        ]
    )


def _override(rng, view):
    id, other = rng.choices(list(view["combatants"]), k=2)
    who = {"combatant": id}
    if view["options"].get("counters") and rng.random() < 0.15:
        feat = {"type": rng.choice(["roll", "count"]), "name": "Sanity"}
        return {"type": "perform", **who, "feat": feat, **_asking(rng)}
    return rng.choice(
        [
            {"type": "move", **who, "to": _point(rng)},
            {"type": "move", **who, "to": _point(rng)},
            {"type": "face", **who, "facing": rng.randrange(360)},
            {"type": "harm", **who, "amount": rng.randrange(1, 4)},
            {"type": "heal", **who, "amount": rng.randrange(1, 9)},
            {"type": "update_combatant", **who, "hidden": rng.random() < 0.4},
            {"type": "update_combatant", **who, "alias": rng.choice(["", "A stranger"]), "side": "red"},
            {"type": "add_condition", **who, "condition": _condition(rng)},
            {
                "type": "keep_condition",
                "condition": {"name": "dazed", "harm": "1d2"},
                "forget": rng.random() < 0.3,
            },
            {"type": "set_status", **who, "status": rng.choice([None, None, "fled", "standing"])},
            {"type": "set_initiative", **who, "value": rng.randrange(1, 20)},
            {"type": "modify", **who, "value": rng.randrange(-2, 3)},
            {"type": rng.choice(["remove_combatant", "duplicate"]), **who},
            {"type": "assign", **who, "seat": rng.choice([None, *view["seats"]])},
            {"type": "update_combatant", **who, "size": rng.choice([1, 2]), "playable": rng.random() < 0.5},
            {"type": "bring_in", **who},
            {"type": "perform", **who, "feat": {"type": "attack", "target": other}, **_asking(rng)},
            {"type": "set_wounds", **who, "wounds": [{"amount": 1}] * rng.randrange(3)},
            {"type": "remove_condition", **who, "name": "dazed"},
            {
                "type": "batch",
                "commands": [{"type": "move", "combatant": each, "to": _point(rng)} for each in (id, other)],
            },
            _newcomer(rng, view),
        ]
    )


def _on_the_board(rng, view):
    shape = rng.choice(["line", "rectangle", "circle", "cone"])
    switches = [key for key, value in view["options"].items() if isinstance(value, bool)]
    return rng.choice(
        [
            {"type": "paint_fog", "rectangles": [[*_point(rng), 3, 2]], "cover": True},
            {"type": "paint_fog", "rectangles": [[*_point(rng), 3, 2]], "cover": rng.random() < 0.3},
            {"type": "draw", "drawing": {"shape": shape, "points": [_point(rng), _point(rng)]}},
            {"type": "erase", "drawing": rng.choice([*view["board"]["drawings"], "none"])},
            {
                "type": "move_drawing",
                "drawing": rng.choice([*view["board"]["drawings"], "none"]),
                "by": [rng.randrange(-1, 1), 1],
            },
            {"type": "set_board", "columns": rng.randrange(18, 30), "rows": rng.randrange(10, 20)},
            {
                "type": "set_options",
                "options": {key: rng.random() < 0.5 for key in switches[: rng.randrange(3)]},
            },
        ]
    )


def _in_the_dungeon(rng, view):
    door, line = rng.choice([*view["board"]["doors"], "none"]), [_point(rng), _point(rng)]
    who = {"combatant": rng.choice(list(view["combatants"]))}
    return rng.choice(
        [
            {"type": "set_board", "sight": rng.random() < 0.7, "dark": rng.random() < 0.3},
            {"type": "set_board", "reach": rng.random() < 0.7},
            {"type": "edit_walls", "walls": [line], "lights": [{"at": _point(rng), "range": 3}]},
            {"type": "edit_walls", "doors": [{"ends": line, "secret": rng.random() < 0.3}]},
            {"type": "set_door", "door": door, "open": rng.random() < 0.6},
            {
                "type": "update_combatant",
                **who,
                rng.choice(["elevation", "torch", "darkvision"]): rng.randrange(4),
            },
            rng.choice([{"type": "lift_room", "at": _point(rng)}, {"type": "forget"}]),
        ]
    )


def _at_the_table(rng, view, seating):
    seat = rng.choice(list(view["seats"]))
    commands = [
        {"type": "say", "text": rng.choice(["Hold the door!", "/roll 2d6", "/gmroll 2d6"])},
        {"type": "say", "text": "Psst", "to": seat},
        {"type": "claim", "combatant": rng.choice(list(view["combatants"]))},
        {"type": "pause", "paused": rng.random() < 0.15},
        {
            "type": "configure",
            rng.choice(_SWITCHES + ("auto_reactions",) * view["next"]["by_turns"]): rng.random() < 0.7,
        },
        {"type": "name_branch", "branch": 1, "name": "The first try"},
    ]
    if seating:
        commands.append({"type": "set_role", "seat": seat, "role": rng.choice(["gm", "player", "player"])})
        commands.append({"type": "remove_seat", "seat": seat if rng.random() < 0.2 else "nobody"})
    return rng.choice(commands)


def _head_move(rng, view, seq):
    recent = rng.randint(max(1, seq - 12), seq)
    change = _override(rng, view) if view["combatants"] else _newcomer(rng, view)
    move = rng.choice(
        [
            {"type": "undo"},
            {"type": "undo"},
            {"type": "undo", "seq": recent},
            {"type": "redo"},
            {"type": "rewind", "to": recent, "reroll": rng.random() < 0.3},
            {"type": "amend", "seq": recent, "drop": True},
            {"type": "amend", "after": recent, "insert": change},
            {"type": "amend", "seq": recent, "replace": change},
        ]
    )
    return {**move, "confirm": True}
