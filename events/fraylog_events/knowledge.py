"""Who is looking, and the one place that says what they may know."""

from .model.board import Drawing, is_fogged
from .model.state import Combatant, Fight, Table
from .model.values import Value


class Viewer(Value, frozen=True):
    """A person. One with no seat is a spectator."""

    seat: str | None = None
    gm: bool = False

    @classmethod
    def at(cls, table: Table, seat: str | None) -> "Viewer":
        """The viewer in a seat, with the role that it has at this table now."""
        held = table.seats.get(seat or "")
        return cls(seat, held.role == "gm") if held else cls()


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
        combatants[id].side for id, seat in table.control.items() if seat == viewer.seat and id in combatants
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
        if self.audience.gm or not self.fight.conceals(combatant):
            return True
        return combatant.side in self.audience.sides and combatant.id in self.table.control

    def find(self, id: str) -> Combatant | None:
        """None alike for one who is unseen and one who does not exist."""
        combatant = self.fight.combatants.get(id)
        return combatant if combatant is not None and self.sees(combatant) else None

    def knows_sheet(self, combatant: Combatant) -> bool:
        """Of a combatant that is seen."""
        return self.audience.gm or combatant.open or combatant.id in self.table.control

    def knows(self, id: str) -> bool:
        """Whether the combatant is seen and its sheet known."""
        combatant = self.find(id)
        return combatant is not None and self.knows_sheet(combatant)

    def is_with(self, combatant: Combatant) -> bool:
        """Whether the audience shares the combatant's plans."""
        return self.audience.gm or combatant.side in self.audience.sides

    def knows_feat(self, combatant: Combatant) -> bool:
        return self.fight.phase == "resolve" or self.is_with(combatant)

    def name(self, combatant: Combatant) -> str:
        return combatant.name if self.audience.gm else combatant.alias or combatant.name

    def sees_drawing(self, drawing: Drawing) -> bool:
        fog = self.fight.board.fog
        return self.audience.gm or not fog or not any(is_fogged(fog, x, y) for x, y in drawing.points)
