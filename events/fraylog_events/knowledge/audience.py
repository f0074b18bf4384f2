"""Who is looking, and what they may know of one state."""

from msgspec.structs import replace

from ..model.board import Drawing
from ..model.outcomes import Question
from ..model.state import Combatant, Fight, Table
from ..model.values import Value
from .concealment import is_concealed, is_covered
from .drawings import Outline, outline_of, whole_outline


class Viewer(Value, frozen=True):
    """A person. One with no seat is a spectator."""

    seat: str | None = None
    gm: bool = False

    @classmethod
    def at(cls, table: Table, seat: str | None) -> "Viewer":
        """The viewer in a seat, with the role that it has at this table now."""
        held = table.seats.get(seat or "")
        return cls(seat, held.role == "gm") if held else cls()

    def is_among(self, seen_by: tuple[str, ...] | None) -> bool:
        """Whether the viewer could see an entry with this `seen_by`."""
        return seen_by is None or self.gm or self.seat in seen_by


class Audience(Value, frozen=True):
    """All who get the same view. Hashable."""

    gm: bool = False
    sides: frozenset[str] = frozenset()


GM = Audience(gm=True)
PUBLIC = Audience()


def audience_of(viewer: Viewer, table: Table, fight: Fight) -> Audience:
    if viewer.gm:
        return GM
    combatants = fight.combatants
    sides = [
        combatants[id].side
        for id, seat in table.control.items()
        if seat == viewer.seat and id in combatants and table.is_played(id)
    ]
    return Audience(sides=frozenset(sides))


class Knowledge:
    """What one audience may know of one state."""

    __slots__ = ("audience", "fight", "table")

    def __init__(self, table: Table, fight: Fight, audience: Audience) -> None:
        self.table = table
        self.fight = fight
        self.audience = audience

    @classmethod
    def of(cls, viewer: Viewer, table: Table, fight: Fight) -> "Knowledge":
        return cls(table, fight, audience_of(viewer, table, fight))

    def sees(self, combatant: Combatant) -> bool:
        """A player's own combatant stays in sight of its side, even hidden or under fog."""
        if self.audience.gm or not is_concealed(self.fight, combatant):
            return True
        return combatant.side in self.audience.sides and self.table.is_played(combatant.id)

    def seen(self) -> list[Combatant]:
        """In order of joining."""
        return list(filter(self.sees, self.fight.combatants.values()))

    def find(self, id: str) -> Combatant | None:
        """None alike for one who is unseen and one who does not exist."""
        combatant = self.fight.combatants.get(id)
        return combatant if combatant is not None and self.sees(combatant) else None

    def knows_sheet(self, combatant: Combatant) -> bool:
        """Of a combatant that is seen."""
        return self.audience.gm or combatant.open or self.table.is_played(combatant.id)

    def knows(self, id: str) -> bool:
        """Whether the combatant is seen and its sheet known."""
        combatant = self.find(id)
        return combatant is not None and self.knows_sheet(combatant)

    def is_with(self, combatant: Combatant) -> bool:
        """Whether the audience shares the combatant's plans."""
        return self.audience.gm or combatant.side in self.audience.sides

    def knows_feat(self, combatant: Combatant) -> bool:
        """A feat is out in the open once its combatant has a place in the order."""
        return combatant.id in self.fight.ranks or self.is_with(combatant)

    def knows_if_declared(self, combatant: Combatant) -> bool:
        """The table waits for players, so whether they have declared is no secret."""
        return self.knows_feat(combatant) or self.table.is_played(combatant.id)

    def name(self, combatant: Combatant) -> str:
        return combatant.name if self.audience.gm else combatant.alias or combatant.name

    def question(self, question: Question) -> Question:
        """Without the options that name someone unseen."""
        options = [each for each in question.options if each.combatant is None or self.find(each.combatant)]
        return replace(question, options=tuple(options))

    def sees_point(self, x: float, y: float) -> bool:
        return self.audience.gm or not is_covered(self.fight.board, x, y)

    def outline(self, drawing: Drawing) -> Outline | None:
        """As much of the drawing as is in sight."""
        return whole_outline(drawing) if self.audience.gm else outline_of(self.fight.board, drawing)
