"""The table and fight that a new encounter starts from, for `Writer.create`."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..decide.chapters import clear_up, give_rest
from ..dice.keyed import KeyedDice
from ..draft import Draft, Mint
from ..errors import Invalid, Rejected
from ..knowledge import is_concealed
from ..model import commands as c
from ..model.board import Board, Map
from ..model.conditions import Condition, condition_key
from ..model.state import DEAD, GM_SEAT, Combatant, Fight, Seat, Table
from ..model.text import one_line
from ..model.values import Data
from ..rules.examples import Example
from ..rules.rulebook import open_rulebook
from .arrival import with_party
from .writer import decision_on, looked_at


def find_example(ruleset: str, id: str) -> Example:
    """Raises Rejected."""
    for example in open_rulebook(ruleset).ruleset.examples:
        if example.id == id:
            return example
    raise Rejected("not_found", "There is no such example fight.")


def stage_new(
    ruleset: str,
    name: str,
    options: Data,
    example: str | None,
    salt: bytes,
    map: Map | None = None,
    conditions: Sequence[Condition] = (),
) -> tuple[Table, Fight]:
    """An empty fight or an example, whose ids come from the random `salt`. Raises Rejected.

    `map` is the example's picture, once the caller has stored it. The walls do not depend on it.
    """
    rulebook = open_rulebook(ruleset)
    table = Table(one_line(name) or "A new fight", ruleset, seats={GM_SEAT: Seat("GM", "gm")})
    found = None if example is None else find_example(ruleset, example)
    fight = Fight(
        rulebook.read_options(found.options | options if found else options),
        board=replace(rulebook.ruleset.new_board, reach=True),
        turn_model=rulebook.ruleset.turn_model,
    )
    if kept := [*(found.conditions if found else ()), *conditions]:
        keeping = c.Batch(tuple([c.KeepCondition(each) for each in kept]))
        fight = decision_on(table, fight, keeping, GM_SEAT, Mint(salt, "")).fight
    if found is None:
        return table, fight
    board = replace(found.laid_out(), map=map) if map else found.laid_out()
    staged = decision_on(table, fight, c.Batch((board, *found.combatants)), GM_SEAT, Mint(salt, example))
    return replace(table, name=one_line(name) or found.name), staged.fight


def stage_copy(table: Table, fight: Fight, name: str) -> tuple[Table, Fight]:
    """The fight as it stands, for a new party, whose players can claim what the old party's had."""
    fight = replace(table.with_played_as_playable(fight), once_exposed={})
    seats = {GM_SEAT: table.seats[GM_SEAT]}
    copy = Table(one_line(name) or table.name, table.ruleset, seats=seats, settings=table.settings)
    return copy, looked_at(copy, fight)


def stage_next(
    table: Table, fight: Fight, name: str, *, rest: bool, into: tuple[Table, Fight] | None = None
) -> tuple[Table, Fight]:
    """The same seats and their combatants, on an empty board or in the set-up of a prepared table. Raises Rejected."""
    was = fight.board
    empty = Fight(
        fight.options,
        board=Board(
            was.grid,
            scale=was.scale,
            unit=was.unit,
            reach=was.reach is not False,
            even_diagonals=was.even_diagonals,
        ),
    )
    host, prepared = into or (Table("The next fight", table.ruleset), empty)
    if host.ruleset != table.ruleset:
        raise Invalid("", "That table plays by another ruleset.")
    if prepared.is_under_way:
        raise Invalid("", "A fight is under way at that table. End it first.")
    kept = {condition_key(each.name): each for each in (*fight.kept_conditions, *prepared.kept_conditions)}
    set_up = Fight(
        prepared.options,
        combatants={id: replace(each, involvement="overt") for id, each in prepared.combatants.items()},
        board=replace(prepared.board, seen={}) if prepared.board.sight else prepared.board,
        turn_model=fight.turn_model,
        kept_conditions=tuple(kept.values()),
    )
    party = _party_of(table, fight, rest=rest)
    set_up = with_party(set_up, party)
    if len(set_up.combatants) > c.MAX_COMBATANTS:
        raise Rejected("too_large", f"A fight can have at most {c.MAX_COMBATANTS} combatants.")
    control = {each.id: table.control[each.id] for each in party if each.id in table.control}
    next_table = replace(table, name=one_line(name) or host.name, control=control)
    # This checks and assesses the party's sheets under the prepared table's options, and works out what they see.
    return next_table, decision_on(next_table, set_up, c.SetOptions({}), GM_SEAT, Mint(b"", "")).fight


def _party_of(table: Table, fight: Fight, *, rest: bool) -> list[Combatant]:
    """As they are once the fight is behind them. Only death follows them as a status."""
    party = {
        id: replace(
            each,
            hidden=each.hidden or (is_concealed(fight, each) and not table.is_played(id)),
            conditions=tuple(
                [
                    replace(held, fresh=False, giver=None)
                    for held in each.conditions
                    if not held.ends_with_giver
                ]
            ),
            status=DEAD if each.status == DEAD else "",
            feat=None,
            requested_feat=None,
            involvement="overt",
        )
        for id, each in fight.combatants.items()
        if table.is_in_party(each)
    }
    rulebook, dice = open_rulebook(table.ruleset), KeyedDice(table.seed_at)
    draft = Draft(Fight(fight.options, combatants=party), rulebook, dice, Mint(b"", ""), party.__contains__)
    clear_up(draft)
    if rest:
        give_rest(draft, [each for each in draft.fight.combatants.values() if each.out != DEAD])
    return list(draft.fight.combatants.values())
