"""The table and fight that a new encounter starts from, for `Writer.create`."""

from msgspec.structs import replace

from ..draft import Mint
from ..errors import Rejected
from ..knowledge import is_concealed
from ..model import commands as c
from ..model.board import Board
from ..model.state import DEAD, GM_SEAT, Combatant, Fight, Seat, Table
from ..model.text import one_line
from ..model.values import Data
from ..rules.rulebook import open_rulebook
from ..rules.scene import Scene
from ..rules.uses import after_rest
from .writer import decision_on, looked_at


def stage_new(
    ruleset: str, name: str, options: Data, example: str | None, salt: bytes
) -> tuple[Table, Fight]:
    """An empty fight or an example, whose ids come from the random `salt`. Raises Rejected."""
    rulebook = open_rulebook(ruleset)
    table = Table(one_line(name) or "A new fight", ruleset, seats={GM_SEAT: Seat("GM", "gm")})
    empty = Fight(turn_model=rulebook.ruleset.turn_model)
    if example is None:
        return table, replace(empty, options=rulebook.read_options(options))
    found = next((each for each in rulebook.ruleset.examples if each.id == example), None)
    if found is None:
        raise Rejected("not_found", "There is no such example fight.")
    fight = replace(empty, options=rulebook.read_options(found.options | options))
    staged = decision_on(
        table, fight, c.Batch((found.board, *found.combatants)), GM_SEAT, Mint(salt, example)
    )
    return replace(table, name=one_line(name) or found.name), staged.fight


def stage_copy(table: Table, fight: Fight, name: str) -> tuple[Table, Fight]:
    """The fight as it stands, for a new party, whose players can claim what the old party's had."""
    heroes = {
        id: replace(each, playable=True) for id, each in fight.combatants.items() if table.is_played(id)
    }
    fight = replace(fight, combatants=fight.combatants | heroes, once_exposed={})
    seats = {GM_SEAT: table.seats[GM_SEAT]}
    copy = Table(one_line(name) or table.name, table.ruleset, seats=seats, settings=table.settings)
    return copy, looked_at(copy, fight)


def stage_next(table: Table, fight: Fight, name: str, *, rest: bool) -> tuple[Table, Fight]:
    """The party's next fight: the same seats and their combatants, on an empty board."""
    rulebook = open_rulebook(table.ruleset)
    board = Board(fight.board.grid, scale=fight.board.scale, unit=fight.board.unit)
    party = [each for id, each in fight.combatants.items() if _is_in_party(table, each)]
    scene = Scene(rulebook, Fight(fight.options))
    situational = {name.casefold() for name in rulebook.ruleset.situational_conditions}
    combatants: dict[str, Combatant] = {}
    for place, member in enumerate(party):
        carried = _carried(member, place, board, rest, situational)
        if rest:
            carried = replace(carried, spent=after_rest(scene.fighter(carried)))
        if is_concealed(fight, member) and not table.is_played(member.id):
            carried = replace(carried, hidden=True)
        combatants[member.id] = replace(
            carried, vitals=rulebook.assess(scene.fighter(carried), fight.options)
        )
    control = {id: seat for id, seat in table.control.items() if id in combatants}
    next_table = replace(table, name=one_line(name) or "The next fight", control=control)
    return next_table, Fight(
        fight.options,
        combatants=combatants,
        board=board,
        turn_model=fight.turn_model,
        kept_conditions=fight.kept_conditions,
    )


def _is_in_party(table: Table, combatant: Combatant) -> bool:
    """A player who is a second GM for the moment keeps their own, but takes none of the GM's monsters along."""
    holder = table.seats.get(table.control.get(combatant.id, ""))
    return (
        combatant.playable or table.is_played(combatant.id) or bool(holder and combatant.id in holder.played)
    )


def _carried(member: Combatant, place: int, board: Board, rest: bool, situational: set[str]) -> Combatant:
    rest = rest and member.out != DEAD
    lasting = [
        replace(each, fresh=False, giver=None)
        for each in member.conditions
        if each.name.casefold() not in situational and not each.ends_with_giver
    ]
    column, row = divmod(place, board.rows // 2 - 2)
    return replace(
        member,
        at=(2 + 2 * column, 2 + 2 * row),
        facing=None,
        wounds=() if rest else member.wounds,
        conditions=() if rest else tuple(lasting),
        modifiers=(),
        slots={},
        status=DEAD if member.status == DEAD else "",
        feat=None,
        last_feat=None,
        requested_feat=None,
        initiative=None,
        involvement="overt",
    )
