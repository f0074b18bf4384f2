from collections.abc import Sequence

from msgspec.structs import replace

from fraylog_events.dice import Sum
from fraylog_events.rules import (
    Act,
    Feat,
    Fighter,
    Improvise,
    Initiative,
    Play,
    Ruleset,
    Vitals,
    Wait,
    read_examples,
)

from .attack import Attack
from .sheet import WEAPONS, Duellist, Options


class Duel(Ruleset[Duellist, Options]):
    id = "duel"
    name = "Duel"
    description = "Roll 2d6 and skill against a fixed defence."
    credit = "The worked example from Fraylog's manual."
    revision = 1
    sheet_type = Duellist
    options_type = Options
    feats = (Attack, Wait, Act, Improvise)
    examples, presets = read_examples("fraylog_duel")

    def validate_sheet(self, sheet: Duellist, options: Options) -> Duellist:
        return replace(sheet, weapon=WEAPONS.name_of(sheet.weapon, "weapon"))

    def assess(self, fighter: Fighter[Duellist], options: Options) -> Vitals:
        sheet = fighter.sheet
        left = max(0, sheet.stamina - fighter.damage)
        stats = {"defence": options.base_defence + sheet.skill, "stamina": left}
        return Vitals(stats, vigour=100 * left // sheet.stamina, down="" if left else "beaten")

    def initiative(
        self, play: Play[Duellist, Options], fighters: Sequence[Fighter[Duellist]]
    ) -> dict[str, Initiative]:
        return {each.id: Initiative(play.roll(Sum(1, 6), each, "initiative")) for each in fighters}

    def default_feat(self, play: Play[Duellist, Options], actor: Fighter[Duellist]) -> Feat:
        foes = play.foes(actor)
        return Attack(target=foes[0].id) if foes else Wait()
