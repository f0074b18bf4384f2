"""The weapon in use. None stands for bare hands."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from ...rules import Catalogue, Strike, about
from .options import FudgeOptions
from .sheet import FudgeAttack, FudgeFighter, FudgeSheet, Weapon

UNARMED = "unarmed"
# The browser adds the weapons on the sheet.
_ALWAYS_OFFERED = [
    {"value": "", "label": "the one in hand", "hint": ""},
    {"value": UNARMED, "label": UNARMED, "hint": ""},
]


class Armed(Strike, frozen=True, kw_only=True):
    """A feat made with one of the actor's weapons."""

    weapon: Annotated[
        str,
        Meta(max_length=80, extra_json_schema={"x-choices": _ALWAYS_OFFERED}),
        about('A weapon on the sheet, or "unarmed". Left empty, the one in hand.'),
    ] = ""

    def checked(self, actor: FudgeFighter, options: FudgeOptions) -> Self:
        feat = super().checked(actor, options)
        if not self.weapon.strip():
            return replace(feat, weapon="")
        carried = Catalogue(dict.fromkeys([*(weapon.name for weapon in actor.sheet.weapons), UNARMED]))
        return replace(feat, weapon=carried.name_of(self.weapon, "weapon"))

    def sets_routine_aside(self) -> bool:
        return bool(self.weapon)

    def weapon_on(self, sheet: FudgeSheet, attack: FudgeAttack | None) -> Weapon | None:
        """The weapon of one blow. One that has since left the sheet gives way to the one in hand."""
        if attack:
            return attack.weapon_on(sheet)
        for weapon in sheet.weapons:
            if weapon.name == self.weapon:
                return weapon
        return None if self.weapon == UNARMED else in_hand(sheet)


def in_hand(sheet: FudgeSheet) -> Weapon | None:
    return sheet.weapons[0] if sheet.weapons else None


def in_use(fighter: FudgeFighter) -> Weapon | None:
    """The weapon declared this round, or else the one in hand."""
    feat, sheet = fighter.feat, fighter.sheet
    return feat.weapon_on(sheet, feat.attacks_on(sheet)[0]) if isinstance(feat, Armed) else in_hand(sheet)
