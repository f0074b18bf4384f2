"""The weapon in use. None stands for bare hands."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from ...rules import Aimed, Catalogue, about
from .options import FudgeOptions
from .sheet import FudgeFighter, FudgeSheet, Weapon

UNARMED = "unarmed"
# The browser adds the weapons on the sheet.
_ALWAYS_OFFERED = [
    {"value": "", "label": "the one in hand", "hint": ""},
    {"value": UNARMED, "label": UNARMED, "hint": ""},
]


class Armed(Aimed, frozen=True, kw_only=True):
    """A feat made with one of the actor's weapons."""

    weapon: Annotated[
        str,
        Meta(max_length=80, extra_json_schema={"x-choices": _ALWAYS_OFFERED}),
        about('A weapon on the sheet, or "unarmed". Left empty, the one in hand.'),
    ] = ""

    def checked(self, actor: FudgeFighter, options: FudgeOptions) -> Self:
        if not self.weapon.strip():
            return replace(self, weapon="")
        carried = Catalogue(dict.fromkeys([*(weapon.name for weapon in actor.sheet.weapons), UNARMED]))
        return replace(self, weapon=carried.name_of(self.weapon, "weapon"))

    def weapon_on(self, sheet: FudgeSheet) -> Weapon | None:
        """A weapon that has since left the sheet gives way to the one in hand."""
        for weapon in sheet.weapons:
            if weapon.name == self.weapon:
                return weapon
        return None if self.weapon == UNARMED else in_hand(sheet)


def in_hand(sheet: FudgeSheet) -> Weapon | None:
    return sheet.weapons[0] if sheet.weapons else None


def in_use(fighter: FudgeFighter) -> Weapon | None:
    """The weapon declared this round, or else the one in hand."""
    feat = fighter.feat
    return feat.weapon_on(fighter.sheet) if isinstance(feat, Armed) else in_hand(fighter.sheet)
