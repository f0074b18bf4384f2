"""A creature while it is read. It takes only what a sheet can hold, so that one odd figure never costs the rest."""

from textwrap import shorten, wrap
from typing import Any

import msgspec

from ....rules import Invalid, Ruleset
from ....rules.fields import check_notation
from ..acts import D20Act
from ..figures import D20Attack
from ..sheet import D20Sheet

MAX_TEXT = 4000
_MAX_NAME = 80
_MAX_ATTACKS = 12
_MAX_ITEMS = 60


class Draft:
    def __init__(self, ruleset: Ruleset[Any, Any]) -> None:
        self._ruleset = ruleset
        self.sheet: dict[str, Any] = {}
        # The combatant's own, such as the size of its token.
        self.fields: dict[str, Any] = {}
        # Lines for the combatant's notes: what plays no part in a fight.
        self.notes: list[str] = []
        self.attacks: list[dict[str, Any]] = []
        self.acts: list[dict[str, Any]] = []
        self._traits: list[tuple[str, str]] = []

    def modifier(self, ability: str) -> int:
        score: int = self.sheet.get(ability, 10)
        return (score - 10) // 2

    def set(self, field: str, value: Any) -> bool:
        """Returns whether the sheet takes it."""
        try:
            msgspec.convert({field: value}, D20Sheet)
        except msgspec.ValidationError:
            return False
        self.sheet[field] = value
        return True

    def set_dice(self, field: str, dice: str) -> bool:
        try:
            check_notation(dice, field)
        except Invalid:
            return False
        return self.set(field, dice)

    def add_to(self, field: str, value: str) -> bool:
        return self.set(field, list(dict.fromkeys([*self.sheet.get(field, ()), value])))

    def add_attacks(self, attacks: list[dict[str, Any]]) -> bool:
        """All of them, or none."""
        names = {each["name"].casefold() for each in (*self.attacks, *attacks)}
        fits = len(self.attacks) + len(attacks) == len(names) <= _MAX_ATTACKS
        if not (attacks and fits and all(self._is_valid(each, D20Attack) for each in attacks)):
            return False
        self.attacks += attacks
        return True

    def add_act(self, act: dict[str, Any]) -> bool:
        """An act is chosen by its name, so a second of one name also says what it takes."""
        names = {each["name"].casefold() for each in self.acts}
        if act["name"].casefold() in names:
            how = act.get("cost", "action") if "uses" not in act or "pool" in act else f"{act['uses']}/day"
            act = act | {"name": f"{act['name']} ({how.removesuffix(' action')})"}
        if act["name"].casefold() in names or len(names) == _MAX_ITEMS or not self._is_valid(act, D20Act):
            return False
        self.acts.append(act)
        return True

    def leave(self, name: str, text: str) -> None:
        """Puts text on the sheet for the GM."""
        if len(name) > _MAX_NAME:
            name, text = shorten(name, _MAX_NAME), f"{name}. {text}"
        self._traits.append((name or "Note", text))

    def finished(self) -> dict[str, Any]:
        """The sheet. Raises Invalid if it cannot hold all the text."""
        notes = "\n".join(self.notes)
        if len(notes) > MAX_TEXT:
            self.leave("Notes", notes)
        elif notes:
            self.fields["notes"] = notes
        lists = {"attacks": self.attacks, "acts": self.acts}
        tidy = {key: [_without_blanks(each) for each in items] for key, items in lists.items() if items}
        return self.sheet | tidy | ({"traits": self._fitted_traits()} if self._traits else {})

    def _fitted_traits(self) -> list[dict[str, str]]:
        traits, room = self._traits, _MAX_ITEMS // 2
        if len(traits) > _MAX_ITEMS - 10:
            traits = [
                *traits[:room],
                ("More", "\n".join([f"{name}. {text}" for name, text in traits[room:]])),
            ]
        too_long = Invalid(
            "", "has more text than a sheet can hold. Take out what is not part of its stat block."
        )
        if sum([len(text) for _, text in traits]) > _MAX_ITEMS * MAX_TEXT:
            raise too_long
        fitted = [
            {"name": name, "text": part}
            for name, text in traits
            for part in ([text] if len(text) <= MAX_TEXT else wrap(text, MAX_TEXT, replace_whitespace=False))
        ]
        if len(fitted) > _MAX_ITEMS:
            raise too_long
        return fitted

    def _is_valid(self, fields: dict[str, Any], kind: type[D20Attack] | type[D20Act]) -> bool:
        try:
            item: D20Attack | D20Act = msgspec.convert(fields, kind)
            item.fitted(self._ruleset, "")
        except (msgspec.ValidationError, Invalid):
            return False
        return True


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value != ""}
