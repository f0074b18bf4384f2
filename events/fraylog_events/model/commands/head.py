"""Commands that move the head: undo, redo, rewind and corrections."""

from ..values import Data, Id, Seq
from .base import NamedFaces, OnHead, Traits
from .fight import FightCommand


class Undo(OnHead, frozen=True):
    traits = Traits("undo", "seat")

    seq: Seq | None = None


class Redo(OnHead, frozen=True):
    traits = Traits("redo")


class Rewind(OnHead, frozen=True):
    traits = Traits("rewind")

    to: Seq
    reroll: bool = False


class Amend(OnHead, frozen=True):
    """Either `after` with `insert`, or `seq` with `replace`, `drop`, `rolls` or `feat`."""

    traits = Traits("correct the past")

    after: Seq | None = None
    insert: FightCommand | None = None
    seq: Seq | None = None
    replace: FightCommand | None = None
    drop: bool = False
    # The head that a preview was made for; the amend is `stale` if it has moved.
    head: Seq | None = None
    # The end of the branch to correct, if that is not the one being played. The table moves to the result.
    tip: Seq | None = None
    # Other faces for some of the entry's rolls.
    rolls: NamedFaces = {}
    # Another feat for one of those whose feats the entry resolves.
    combatant: Id | None = None
    feat: Data | None = None
