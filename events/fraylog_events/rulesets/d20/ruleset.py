"""The ruleset: its feats, stats and initiative."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from ...rules import (
    ACTION,
    Board,
    Condition,
    Feat,
    Impact,
    Initiative,
    Offer,
    Opening,
    RowReading,
    Ruleset,
    Save,
    StatBlocks,
    TableRow,
    Vitals,
    Wait,
    Way,
    condition_key,
    group_of,
    initiative_in_groups,
    read_examples,
    total,
    vigour_of,
)
from ...rules.attacks import Stage
from . import actions, conditions, damage, rulings, tactics
from .acts import D20Act, slots_of
from .attack import Attack, OpportunityAttack, opportunities
from .checks import check_edges, legendary_resistance, makes_save
from .figures import ABILITIES, BONUS_ACTION, FOOT, LEGENDARY_ACTION, REACTION, D20Fighter, D20Play
from .offers import offers
from .published import creatures, rows
from .published.compendiums import COMPENDIUMS
from .sheet import D20Options, D20Sheet

_EXAMPLES, _PRESETS = read_examples(__package__)
_BUDGET = {ACTION: 1, BONUS_ACTION: 1, REACTION: 1}


class D20(Ruleset[D20Sheet, D20Options]):
    id = "d20"
    name = "d20, fifth edition"
    description = "Turn by turn: move and act, with advantage, spells, reactions and death saves."
    credit = "After the System Reference Document 5.1 by Wizards of the Coast LLC, under CC BY 4.0"
    revision = 2
    turn_model = "sequential"

    sheet_type = D20Sheet
    options_type = D20Options
    feats = (
        Attack, D20Act, actions.Dash, actions.Disengage, actions.Dodge, actions.Help, actions.Hide, actions.Ready,
        actions.Grapple, actions.Shove, actions.Escape, actions.StandUp, actions.Stabilise, actions.Check,
        actions.Improvise, OpportunityAttack, Wait, rulings.TemporaryHitPoints, rulings.RestoreSlots, rulings.DeathSave,
    )  # fmt: skip
    health_stat = "hp"
    harm_amounts = (1, 2, 5, 10, 20)
    checks = ("attack", "ac", "save", "check", "initiative")
    saves = ("Dex", "Con", "Wis", "Str", "Int", "Cha")
    other_save_names = {name.casefold(): short for short, name in ABILITIES.items()}
    save_difficulty = "The DC. Left empty, an action has the sheet's spell save DC, and anything else 10."
    stock_conditions = conditions.STOCK
    situational_conditions = conditions.SITUATIONAL
    lasting_slots = (damage.TEMPORARY, damage.AT_ZERO)
    new_board = Board(scale=5.0, unit="ft", even_diagonals=True)
    examples = _EXAMPLES
    presets = _PRESETS
    compendiums = COMPENDIUMS

    def read_stat_blocks(self, text: str) -> StatBlocks | None:
        return creatures.read_stat_blocks(text, self)

    def read_row(self, row: TableRow, options: D20Options) -> RowReading | None:
        return rows.read_row(row, self)

    def left_to_gm(self, sheet: D20Sheet) -> Sequence[str]:
        return creatures.left_to_gm(sheet)

    def assess(self, fighter: D20Fighter, options: D20Options) -> Vitals:
        sheet, hp = fighter.sheet, damage.hit_points(fighter)
        stats = {"hp": hp, "ac": sheet.ac + sheet.natural_armour}
        if temporary := fighter.slots.get(damage.TEMPORARY):
            stats["temporary_hp"] = temporary
        feet = sheet.speed // 2 if fighter.has(conditions.PRONE) else sheet.speed
        down = "" if hp else damage.state_at_zero(fighter)
        return Vitals(
            stats,
            vigour_of(hp, sheet.hp),
            down,
            _notes(fighter, down),
            speed=-(-feet // 5),
            needs_upkeep=down == conditions.DYING or bool(sheet.regeneration),
            speed_m=feet // 5 * 5 * FOOT,
            budget=_BUDGET | {LEGENDARY_ACTION: sheet.legendary_actions}
            if sheet.legendary_actions
            else _BUDGET,
        )

    def initiative(self, play: D20Play, fighters: Sequence[D20Fighter]) -> Mapping[str, Initiative]:
        return initiative_in_groups(
            play, fighters, partial(group_of, play.options.initiative), partial(_roll_initiative, play)
        )

    def attack_on(self, play: D20Play, actor: D20Fighter, foe: D20Fighter) -> Feat:
        return tactics.usual_attack(play, actor, foe)

    usual_attack = attack_on

    def stages_of(self, play: D20Play, actor: D20Fighter, feat: Feat) -> list[Stage]:
        return feat.stages(play, actor) if isinstance(feat, D20Act) else super().stages_of(play, actor, feat)

    def save(self, play: D20Play, fighter: D20Fighter, save: Save) -> bool:
        return makes_save(play, fighter, save)

    def upkeep(self, play: D20Play, fighter: D20Fighter) -> None:
        if fighter.out == conditions.DYING:
            damage.roll_death_save(play, fighter)
            fighter = play.current(fighter)
        if fighter.sheet.regeneration and not fighter.out:
            damage.regenerate(play, fighter)
            fighter = play.current(fighter)
        if fighter.conditions:
            actions.slip_loose(play, fighter)
        super().upkeep(play, fighter)

    def harm(self, play: D20Play, target: D20Fighter, amount: int) -> str:
        return damage.hurt(play, target, [(amount, "")])

    def give_healing(self, play: D20Play, target: D20Fighter, amount: int) -> int:
        return damage.heal(play, target, amount)

    def deal_impact(
        self, play: D20Play, target: D20Fighter, amount: int, impact: Impact, extra: int = 0
    ) -> str:
        if impact.effect == "harm":
            parts = [(amount, impact.kind)] + [(extra, impact.extra_kind)] * bool(impact.extra_amount)
            return damage.hurt(play, target, parts, damage.SPELL if impact.is_spell else damage.OTHER)
        if target.out == conditions.DEAD:
            return "nothing heals the dead"
        if impact.kind == damage.TEMPORARY:
            return damage.give_temporary(play, target, amount)
        return super().deal_impact(play, target, amount, impact)

    def can_be_harmed(self, fighter: D20Fighter) -> bool:
        return not fighter.out or conditions.is_down(fighter)

    def is_immune(self, fighter: D20Fighter, condition: Condition) -> bool:
        return condition_key(condition.name) in map(condition_key, fighter.sheet.condition_immunities)

    def offers(self, play: D20Play, actor: D20Fighter) -> list[Offer]:
        return offers(play, actor)

    def default_turn(self, look: Callable[[], D20Play], actor: str) -> Iterator[Feat]:
        return tactics.default_turn(look, actor)

    def reactions_to_move(self, play: D20Play, mover: D20Fighter, way: Way) -> list[Opening]:
        return opportunities(play, mover, way)

    def reactions_to_turn(self, play: D20Play, ended: D20Fighter) -> list[Opening]:
        return tactics.legendary_openings(play, ended)


def _notes(fighter: D20Fighter, down: str) -> tuple[str, ...]:
    sheet, notes = fighter.sheet, []
    if down == conditions.DYING:
        notes.append("Death saves: {} made, {} failed".format(*damage.death_saves(fighter)))
    if any(sheet.slots):
        left = [
            f"level {level}: {slots.left(fighter)} of {slots.uses}"
            for level, slots in slots_of(fighter).items()
        ]
        notes.append(f"Spell slots, {'; '.join(left)}")
    if sheet.legendary_resistance:
        notes.append(
            f"Legendary resistance: {legendary_resistance(fighter).left(fighter)} of {sheet.legendary_resistance}"
        )
    return tuple(notes)


def _roll_initiative(play: D20Play, fighter: D20Fighter) -> Initiative:
    by_side = play.options.initiative == "by side"
    sheet, edges = fighter.sheet, check_edges(fighter)
    bonus = sheet.modifier("dex") if sheet.initiative is None else sheet.initiative
    terms = [
        fighter.term("initiative", 0 if by_side else bonus),
        *play.modifiers(fighter, "initiative"),
    ]
    value = play.roll(edges.dice, fighter, "initiative", for_side=by_side) + total(terms)
    play.check("initiative", terms, total=value, note=edges.note)
    play.report(fighter)
    return Initiative(value, tiebreak=sheet.dex)
