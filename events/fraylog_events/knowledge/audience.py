"""Who is looking, and what they may know of one state."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..model.board import Board, Drawing
from ..model.conditions import LastingArea
from ..model.outcomes import Question
from ..model.segments import Segments
from ..model.state import Combatant, Fight, Table
from ..model.values import Value
from ..model.walls import Door
from .areas import known_outline, source_of
from .concealment import EVERYONE, is_concealed, is_in_sight, is_known
from .drawings import Outline, outline_of, whole_outline
from .walls import known_board, known_doors, known_walls


class Viewer(Value, frozen=True):
    """A person. One with no seat is a spectator."""

    seat: str | None = None
    gm: bool = False
    # See `Audience.met`.
    met: frozenset[str] | None = None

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
    # Those to whom a GM tells all know what the GM does of these combatants, and of the ground what spectators do.
    met: frozenset[str] | None = None

    @property
    def sees_all(self) -> bool:
        return self.gm and self.met is None


GM = Audience(gm=True)
PUBLIC = Audience()


def audience_of(viewer: Viewer, table: Table, fight: Fight) -> Audience:
    if viewer.gm:
        return GM if viewer.met is None else Audience(gm=True, met=viewer.met)
    combatants = fight.combatants
    sides = [
        combatants[id].side
        for id, seat in table.control.items()
        if seat == viewer.seat and id in combatants and table.is_played(id)
    ]
    return Audience(sides=frozenset(sides))


def _sides_shared(board: Board, audience: Audience) -> list[str]:
    if not board.sight:
        return [EVERYONE] if EVERYONE in board.seen else []
    return [side for side in board.seen if side in audience.sides or not audience.sides]


class Knowledge:
    """What one audience may know of one state."""

    __slots__ = ("_seen", "audience", "fight", "sides", "table")

    def __init__(self, table: Table, fight: Fight, audience: Audience) -> None:
        self.table = table
        self.fight = fight
        self.audience = audience
        # The keys of `board.seen` that count for it. Spectators, and players who run nobody, share all sides' sight.
        self.sides = _sides_shared(fight.board, audience) if fight.board.seen else []
        self._seen: Sequence[Combatant] | None = None

    @classmethod
    def of(cls, viewer: Viewer, table: Table, fight: Fight) -> "Knowledge":
        return cls(table, fight, audience_of(viewer, table, fight))

    def sees(self, combatant: Combatant) -> bool:
        """A player's own combatant stays in sight of its side, even hidden or under fog."""
        if self.audience.gm:
            return self.audience.met is None or combatant.id in self.audience.met
        if not is_concealed(self.fight, combatant, self.sides):
            return True
        return combatant.side in self.audience.sides and self.table.is_played(combatant.id)

    def seen(self) -> Sequence[Combatant]:
        """In order of joining."""
        if self._seen is None:
            self._seen = list(filter(self.sees, self.fight.combatants.values()))
        return self._seen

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
        return self.audience.sees_all or is_in_sight(self.fight.board, self.sides, x, y)

    def knows_point(self, x: float, y: float) -> bool:
        return self.audience.sees_all or is_known(self.fight.board, self.sides, x, y)

    def via(self, combatant: Combatant) -> tuple[tuple[float, float], ...]:
        """The turns of a token's last move, unless one of them was out of sight."""
        half = combatant.size / 2
        seen = self.knows_point if self.is_with(combatant) else self.sees_point
        return combatant.via if all(seen(x + half, y + half) for x, y in combatant.via) else ()

    def walls(self) -> Segments:
        board = self.fight.board
        return board.walls.blocks if self.audience.sees_all else known_walls(board, self.sides)

    def doors(self) -> dict[str, Door]:
        return self.fight.board.doors if self.audience.sees_all else known_doors(self.fight.board, self.sides)

    def board(self) -> Board:
        """With only the walls and doors that the audience knows. Its drawings are not cut down."""
        return self.fight.board if self.audience.sees_all else known_board(self.fight.board, self.sides)

    def outline(self, drawing: Drawing) -> Outline | None:
        """As much of the drawing as lies on known ground."""
        return (
            whole_outline(drawing)
            if self.audience.sees_all
            else outline_of(self.fight.board, drawing, self.sides)
        )

    def area_outline(self, area: LastingArea) -> Sequence[tuple[float, float]] | None:
        """None unless a part of it is in sight. The ground behind a wall that stops it does not count."""
        if self.audience.sees_all:
            return area.outline
        x, y = source_of(area)
        inside = (
            (x + (to_x - x) * share, y + (to_y - y) * share)
            for share in (0.1, 0.5, 0.9)
            for to_x, to_y in area.outline
        )
        return (
            known_outline(area, self.knows_point) if any(self.sees_point(*each) for each in inside) else None
        )
