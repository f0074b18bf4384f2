"""The ruleset, which reads all its rules from the table's options."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Self

from ...dice.notation import parse
from ...rules import (
    ACTION,
    Act,
    Feat,
    Improvise,
    Initiative,
    Luck,
    Offer,
    RowReading,
    Ruleset,
    Save,
    SheetButton,
    TableRow,
    Vitals,
    Wait,
    group_of,
    initiative_in_groups,
    read_examples,
    read_setups,
    vigour_of,
)
from ...rules.health import heal_within
from . import buttons, checks, rosters
from .attack import Attack, hurt, unarmed
from .options import LUCK, Options
from .sheet import COUNTED, AnyFighter, AnyPlay, AnySheet, counters_of

_SETUPS = read_setups(__package__)
_EXAMPLES, _PRESETS = read_examples(__package__, setups=_SETUPS)


class AnyGame(Ruleset[AnySheet, Options]):
    id = "any"
    name = "Any other game"
    description = "Turn by turn, with the dice, scores and counters that you type: roll over or roll under."
    credit = "As the GM has typed them"
    revision = 1
    is_general = True
    turn_model = "sequential"

    sheet_type = AnySheet
    options_type = Options
    feats = (Attack, Act, Improvise, Wait, buttons.Roll, buttons.Count)
    health_stat = "hp"
    checks = ("attack", "defence", "save", "check", "initiative")
    saves: tuple[str, ...] = (LUCK,)
    save_difficulty = (
        "Points by which it is harder. For Luck, or a score that is added: the total needed, usually 11."
    )
    lasting_slots = (COUNTED,)
    examples = _EXAMPLES
    presets = _PRESETS
    setups = _SETUPS

    def under(self, options: Options) -> Self:
        table = copy(self)
        table.saves, table.low_initiative_first = options.saves, options.first == "lowest"
        return table

    def validate_options(self, options: Options) -> Options:
        return options.fitted()

    def validate_sheet(self, sheet: AnySheet, options: Options) -> AnySheet:
        return sheet.fitted_to(options)

    def read_row(self, row: TableRow, options: Options) -> RowReading | None:
        return rosters.read_row(row, options)

    def assess(self, fighter: AnyFighter, options: Options) -> Vitals:
        sheet = fighter.sheet
        hp = max(options.lowest_hp, sheet.hp - fighter.damage)
        stats: dict[str, object] = {"hp": hp}
        if options.hits.endswith("AC"):
            stats["ac"] = sheet.ac
        if counters := counters_of(fighter, options):
            stats["counters"] = counters
        down = "" if hp > 0 else "down"
        return Vitals(
            stats, vigour_of(hp, sheet.hp), down, speed=sheet.speed, budget={ACTION: options.actions}
        )

    def initiative(self, play: AnyPlay, fighters: Sequence[AnyFighter]) -> Mapping[str, Initiative]:
        grouping = partial(group_of, play.options.initiative_by)
        return initiative_in_groups(play, fighters, grouping, partial(checks.roll_initiative, play))

    def rolls_initiative_each_round(self, options: Options) -> bool:
        return options.each_round

    def attack_on(self, play: AnyPlay, actor: AnyFighter, foe: AnyFighter) -> Feat:
        return Attack(target=foe.id)

    def default_turn(self, look: Callable[[], AnyPlay], actor: str) -> Iterator[Feat]:
        play = look()
        for taken in range(1, play.options.actions + 1):
            yield self.default_feat(play, play.fighter(actor))
            if taken == play.options.actions:
                return
            play = look()
            fighter = play.fighter(actor)
            if play.left(fighter, ACTION) != play.options.actions - taken or not play.nearest_foe(fighter):
                return

    def offers(self, play: AnyPlay, actor: AnyFighter) -> list[Offer]:
        usual, *others = super().offers(play, actor)
        attacks = [each or unarmed(play.options) for each in actor.sheet.usual_attacks]
        hint = ", ".join([f"{each.name} {each.damage}".strip() for each in attacks])
        fields = (
            "target",
            *["targets"] * (len(attacks) > 1),
            *["advance"] * any(each.range for each in attacks),
        )
        return [usual._replace(hint=hint, fields=fields), *[_aimed_only(each) for each in others]]

    def sheet_buttons(self, fighter: AnyFighter, options: Options) -> list[SheetButton]:
        return buttons.sheet_buttons(fighter, options)

    def slots_after_rest(self, fighter: AnyFighter, options: Options) -> dict[str, object]:
        restored = [each.name.casefold() for each in options.counters if each.rests]
        kept = {name: by for name, by in fighter.slots.get(COUNTED, {}).items() if name not in restored}
        return {COUNTED: kept} if kept else {}

    def save(self, play: AnyPlay, fighter: AnyFighter, save: Save) -> bool:
        return checks.makes_save(play, fighter, save)

    def harm(self, play: AnyPlay, target: AnyFighter, amount: int) -> str:
        return hurt(play, target, amount)

    def give_healing(self, play: AnyPlay, target: AnyFighter, amount: int) -> int:
        return heal_within(play, play.current(target), amount, target.sheet.hp - play.options.lowest_hp)

    def luck_in(self, purpose: str, notation: str) -> Luck | None:
        if purpose.startswith(("roll of ", "count")):
            # Only the GM knows whether these are better high or low.
            return None
        return Luck(parse(notation), low_is_lucky=purpose.startswith(checks.LOW))


def _aimed_only(offer: Offer) -> Offer:
    return offer._replace(fields=("target",)) if offer.feat["type"] == "attack" else offer
