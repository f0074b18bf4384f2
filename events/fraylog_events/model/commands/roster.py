"""Commands about who is there, and their sheets."""

from msgspec import UNSET, UnsetType

from ..values import Data, Elevation, ImageHash, Label, Name, Point, Text, TokenSize
from ..walls import Range
from .base import OnCombatant, OnFight, Traits


class AddCombatant(OnFight, frozen=True):
    traits = Traits("add {command.name}", insert_as="Add a combatant")

    name: Name
    side: Name
    sheet: Data = {}
    at: Point | None = None
    hidden: bool = False
    alias: Label = ""
    notes: Text = ""
    open: bool = False
    playable: bool = False
    picture: ImageHash | None = None
    size: TokenSize = 1.0
    elevation: Elevation = 0.0
    torch: Range = 0.0
    darkvision: Range = 0.0


class UpdateCombatant(OnCombatant, frozen=True):
    traits = Traits("edit {who}", "owner", correction="override", insert_as="Edit a sheet")

    name: Name | UnsetType = UNSET
    side: Name | UnsetType = UNSET
    # The keys to change; null puts one back to its default.
    sheet: Data | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    alias: Label | UnsetType = UNSET
    notes: Text | UnsetType = UNSET
    open: bool | UnsetType = UNSET
    playable: bool | UnsetType = UNSET
    picture: ImageHash | UnsetType | None = UNSET
    size: TokenSize | UnsetType = UNSET
    elevation: Elevation | UnsetType = UNSET
    torch: Range | UnsetType = UNSET
    darkvision: Range | UnsetType = UNSET

    def words(self) -> str:
        if self.hidden is UNSET or self.sheet is not UNSET:
            return self.traits.words
        return "hide {who}" if self.hidden else "reveal {who}"


class Duplicate(OnCombatant, frozen=True):
    """Adds an unhurt copy under the next free number: Goblin, Goblin 2, Goblin 3."""

    traits = Traits("duplicate {who}")

    at: Point | None = None


class RemoveCombatant(OnCombatant, frozen=True):
    traits = Traits("remove {who}", correction="override", insert_as="Remove a combatant")


class BringIn(OnCombatant, frozen=True):
    """Takes a waiting combatant into the fight, without revealing it."""

    traits = Traits("bring {who} into the fight", insert_as="Bring into the fight")


class SetOptions(OnFight, frozen=True):
    traits = Traits("change the options", insert_as="Change the options")

    # The keys to change.
    options: Data
