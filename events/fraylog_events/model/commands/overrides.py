"""Commands with which the GM has the last word."""

from typing import Annotated, Literal

from msgspec import Meta

from ..outcomes import Condition, Wound
from ..values import UNSHOWN, Amount, Data, Label, Name, Score
from .base import Faces, OnCombatant, OnFight, RealDice, Rollers, Traits


class Perform(OnCombatant, frozen=True):
    """Resolves a feat at once, outside the order, without using up the combatant's turn."""

    traits = Traits("{feat} by {who}", "owner", timed=True, insert_as="A feat out of turn", waits_whole=True)

    feat: Data
    dice: Faces = {}
    # The server sets this. A player can use only a peaceful feat between fights, or one for any time.
    by_player: Annotated[bool, UNSHOWN] = False
    real_dice: RealDice = ""
    rollers: Rollers = ()


class Harm(OnCombatant, frozen=True):
    traits = Traits("harm {who} by {command.amount}", insert_as="Harm", waits_whole=True)

    amount: Amount
    dice: Faces = {}
    real_dice: RealDice = ""
    rollers: Rollers = ()


class Heal(OnCombatant, frozen=True):
    traits = Traits("heal {who} by {command.amount}", insert_as="Heal")

    amount: Amount


class SetWounds(OnCombatant, frozen=True):
    traits = Traits("edit the wounds of {who}", correction="override")

    wounds: Annotated[tuple[Wound, ...], Meta(max_length=1000)]


class Modify(OnCombatant, frozen=True):
    """Adds `value` to the combatant's next check of this kind; 0 clears what was added."""

    traits = Traits("give {who} {command.value:+} to {command.check}", insert_as="Modify a check")

    value: Annotated[Score, Meta(title="Add to the next check", description="Such as 2 or -1.")]
    check: Annotated[Name, Meta(title="Kind of check")] = "attack"
    label: Annotated[Label, Meta(title="Reason", description="Such as high ground.")] = ""


class SetStatus(OnCombatant, frozen=True):
    """Null leaves it to the wounds again."""

    traits = Traits("change the status of {who}", correction="override", insert_as="Set a status")

    status: Literal["out", "fled", "surrendered", "standing"] | None


class AddCondition(OnCombatant, frozen=True):
    traits = Traits("mark {who} {command.condition.name}", insert_as="Add a condition")

    condition: Condition
    # It takes on nothing from a stock or kept condition of its name.
    as_label: Annotated[bool, UNSHOWN] = False


class KeepCondition(OnFight, frozen=True):
    """Keeps a condition of the GM's own making, so that its name alone gives it."""

    traits = Traits("keep {command.condition.name}")

    condition: Condition
    forget: bool = False

    def words(self) -> str:
        return "forget {command.condition.name}" if self.forget else self.traits.words


class RemoveCondition(OnCombatant, frozen=True):
    traits = Traits("clear {command.name} from {who}", insert_as="Remove a condition")

    name: Name
