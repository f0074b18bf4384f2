"""The commands from which a party under faults draws. Some will be refused, as they would be in play."""


class OpenField:
    """One fight in declared rounds."""

    def __init__(self):
        self.board = {}
        self.sheet = {"weapon": "battle axe"}

    def for_gm(self, rng, view):
        anyone = rng.choice(list(view["combatants"]))
        back = [{"type": "undo", "confirm": True}, {"type": "redo", "confirm": True}]
        return [
            *self._onwards(view),
            # Never back into the set-up, where there would be nothing to play.
            *(back if view["round"] > 2 or view["fight"] > 2 else []),
            {"type": "harm", "combatant": anyone, "amount": 1},
            {"type": "set_wounds", "combatant": anyone, "wounds": []},
            self._move(rng, anyone),
        ]

    def for_player(self, rng, view, own):
        attack = {"type": "attack", "target": rng.choice(list(view["combatants"]))}
        return [
            {"type": "say", "text": rng.choice(["/roll 3d6", "/gmroll d20", "/w GM psst"])},
            self._move(rng, own),
            *self._acting(own, attack),
        ]

    def _move(self, rng, combatant):
        return {"type": "move", "combatant": combatant, "to": [rng.randrange(6), rng.randrange(4)]}

    def _onwards(self, view):
        if view["phase"] == "declare":
            return [{"type": "declare_defaults"}, {"type": "roll_initiative"}]
        return [{"type": "resolve"}]

    def _acting(self, own, attack):
        return [{"type": "declare", "combatant": own, "feat": attack}]


class Dungeon(OpenField):
    """Fight after fight, turn by turn, in two rooms with sight and a door between them."""

    def __init__(self):
        self.board = {
            "columns": 8,
            "rows": 4,
            "walls": [[[3, 0], [3, 1]], [[3, 2], [3, 4]]],
            "doors": [{"ends": [[3, 1], [3, 2]]}],
            "sight": True,
        }
        self.sheet = {"hp": 40, "attacks": [{"name": "axe", "bonus": 4, "damage": "1d6"}]}

    def for_gm(self, rng, view):
        anyone = rng.choice(list(view["combatants"]))
        rare = [
            {"type": "end"},
            {"type": "forget"},
            {"type": "bring_in", "combatant": anyone},
            {"type": "add_condition", "combatant": anyone, "condition": {"name": "Poisoned", "rounds": 1}},
            {"type": "edit_walls", rng.choice(["walls", "erase"]): [[[5, 0], [5, 2]]]},
        ]
        return [*super().for_gm(rng, view), *self._doors(view), rng.choice(rare)]

    def for_player(self, rng, view, own):
        return [*super().for_player(rng, view, own), *self._doors(view)]

    def _doors(self, view):
        doors = view["board"]["doors"]
        return [{"type": "set_door", "door": id, "open": not door["open"]} for id, door in doors.items()]

    def _onwards(self, view):
        if view["next"]["between_fights"]:
            return [{"type": "explore"}, {"type": "rest"}, {"type": "start"}]
        playing = [{"type": "play_turn", "combatant": id} for id in view["next"]["acting"]]
        return playing or [{"type": "roll_initiative"}, {"type": "resolve"}]

    def _acting(self, own, attack):
        return [{"type": "take", "combatant": own, "feat": attack}, {"type": "end_turn", "combatant": own}]


SCRIPTS = {"totte": OpenField(), "d20": Dungeon()}
