"""What a rules system provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import ClassVar, Generic, Self, TypeVar

from msgspec.structs import replace

from ..dice.notation import parse
from ..geometry import Way
from ..model.board import Board
from ..model.conditions import Impact
from ..model.outcomes import Condition, Harm, Initiative, Vitals, Wound
from ..model.values import Data
from . import uses
from .acts import default_act
from .aiming import is_distant
from .attacks import Stage, Strike
from .buttons import SheetButton
from .common import Sheet, Wait
from .conditions import save_against, stock_conditions, take_effect
from .examples import Example, Preset, SetUp
from .feat import Feat
from .fields import Record
from .fighter import Fighter
from .health import harm, heal
from .impact import remain_in_areas
from .luck import Luck
from .offers import usual_offers
from .play import Play
from .published import Compendium, RowReading, StatBlocks, TableRow
from .reach import in_reach
from .saves import SAVE, Save, meets
from .stages import stages_of
from .turns import Offer, Opening

S = TypeVar("S", bound=Sheet)
O = TypeVar("O", bound=Record)  # noqa: E741


class Ruleset(ABC, Generic[S, O]):
    """Found through the entry point group `fraylog.rulesets`, which names an instance.

    Every method is pure. `validate_*` and `Feat.checked` raise Invalid; nothing else raises.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    description: ClassVar[str]
    credit: ClassVar[str]
    # Raise it with every change that can alter an outcome.
    revision: ClassVar[int]
    # It is for no one game, and is listed after those that are.
    is_general: ClassVar[bool] = False

    # How a round runs: "declared", or "sequential" for turn by turn.
    turn_model: ClassVar[str] = "declared"

    sheet_type: type[S]
    options_type: type[O]
    # With the types `attack`, `wait`, `act` and `improvise` among them.
    feats: ClassVar[tuple[type[Feat], ...]]
    # The kinds of check to which the GM can add a modifier; see `Play.modifiers`.
    checks: ClassVar[tuple[str, ...]] = ("attack",)
    # Rolls of which no card tells whether they were made. The table never waits for the GM to make one, as the
    # wait would give a secret sheet away.
    secret_rolls: ClassVar[tuple[str, ...]] = ("recharge",)
    low_initiative_first: bool = False
    # What the amount of a wound counts, and the amounts that the GM's harm and heal buttons offer.
    harm_unit: ClassVar[str] = "damage"
    harm_amounts: ClassVar[tuple[int, ...]] = (1, 2, 3, 5, 10)
    # Conditions that the rules act on, which the browser offers by name.
    conditions: ClassVar[tuple[str, ...]] = ()
    # Those of them that describe a place or a footing, and so end with the fight.
    situational_conditions: ClassVar[tuple[str, ...]] = ()
    # The key of the stat that says most about health, which lists show beside a name.
    health_stat: ClassVar[str] = ""
    # Words for the numbers of a stat, by its key.
    stat_words: ClassVar[Mapping[str, Mapping[int, str]]] = {}
    # What a save can be made on, the usual one first, and help for the number that says how hard it is.
    saves: tuple[str, ...] = ("luck",)
    save_difficulty: ClassVar[str] = "The least that 3d6 must come to. Left empty, 11."
    # Other ways of writing those, in lower case.
    other_save_names: ClassVar[Mapping[str, str]] = {}
    # What a stock condition takes off a check that it hampers, and the harm of a round of Burning.
    hindrance: ClassVar[int] = 2
    burning: ClassVar[str] = "1d4"
    # The cells that a combatant moves in a round, where `assess` gives no speed.
    speed: ClassVar[int] = 6
    # The slots that outlast a fight. A rest clears them.
    lasting_slots: ClassVar[tuple[str, ...]] = ()
    # The scale and the way of measuring that a new board has.
    new_board: ClassVar[Board] = Board()
    examples: ClassVar[tuple[Example, ...]] = ()
    presets: ClassVar[tuple[Preset, ...]] = ()
    # Ready-made options to start from.
    setups: ClassVar[tuple[SetUp, ...]] = ()
    # Creatures, spells and the like to search and add, by a short name for the address of each.
    compendiums: ClassVar[Mapping[str, Compendium]] = {}

    @cached_property
    def stock_conditions(self) -> tuple[Condition, ...]:
        """The conditions that act when they are given by name."""
        return stock_conditions(self)

    def under(self, options: O) -> Self:
        """A copy with other `saves` or `low_initiative_first`, where those depend on the table's options."""
        return self

    def validate_options(self, options: O) -> O:
        return options

    def validate_sheet(self, sheet: S, options: O) -> S:
        """The sheet as it is stored, with names spelled as in the tables."""
        return sheet

    def read_stat_blocks(self, text: str) -> StatBlocks | None:
        """Reads a roster in a form of this game's own. None leaves the text to the readers of tables and JSON."""
        return None

    def read_row(self, row: TableRow, options: O) -> RowReading | None:
        """Reads the cells of a roster's row that are in this game's own words, or in columns of its own."""
        return None

    def left_to_gm(self, sheet: S) -> Sequence[str]:
        """The names of whatever is on the sheet only as text. A roster's preview lists them."""
        return ()

    @abstractmethod
    def assess(self, fighter: Fighter[S], options: O) -> Vitals:
        """Derives stats and health. It runs whenever the fighter's sheet, wounds, conditions or slots change."""

    @abstractmethod
    def initiative(self, play: Play[S, O], fighters: Sequence[Fighter[S]]) -> Mapping[str, Initiative]:
        """A place for each of `fighters`: all who stand as the round opens, or those who join during it."""

    def attack_on(self, play: Play[S, O], actor: Fighter[S], foe: Fighter[S]) -> Feat | None:
        """The actor's usual attack on that foe from where it stands, such as a shot or a blow. It rolls nothing."""
        return None

    def default_feat(self, play: Play[S, O], actor: Fighter[S]) -> Feat:
        """What the actor does if left to itself, in forecasts too. It rolls nothing."""
        return (default_act(play, actor) if actor.sheet.acts else None) or self.default_attack(play, actor)

    def default_attack(self, play: Play[S, O], actor: Fighter[S]) -> Feat:
        """For the engine: the usual attack on the nearest foe."""
        foe = play.nearest_foe(actor)
        return (self.usual_attack(play, actor, foe) if foe else None) or Wait()

    def usual_attack(self, play: Play[S, O], actor: Fighter[S], foe: Fighter[S]) -> Feat | None:
        """For the engine: `attack_on`, or a named attack that carries where that one would not.

        A shooter who has no shot from where it stands is sent to get one.
        """
        feat = self.attack_on(play, actor, foe)
        ranged = next(filter(attrgetter("range"), actor.sheet.named_attacks), None)
        if (
            ranged
            and isinstance(feat, Strike)
            and not feat.is_shot(actor.sheet)
            and is_distant(play, actor, foe)
        ):
            feat = replace(feat, name=ranged.name)
        if isinstance(feat, Strike) and play.board.reach:
            shot = feat.shot_of(play, actor, feat.attacks_on(actor.sheet)[0])
            if shot and not in_reach(play, actor, foe, replace(shot, judged=False)):
                return replace(feat, advance=True)
        return feat

    def stages_of(self, play: Play[S, O], actor: Fighter[S], feat: Feat) -> list[Stage]:
        """For the engine."""
        return stages_of(play, actor, feat)

    def reorder(self, play: Play[S, O], fighter: Fighter[S], place: Initiative) -> Initiative:
        """The fighter's place now that its feat has changed after initiative. It rolls nothing."""
        return place

    def save(self, play: Play[S, O], fighter: Fighter[S], save: Save) -> bool:
        """Rolls and records a save, with `play.modifiers(fighter, "save")`. The caller reports it."""
        need = save.term("difficulty", save.difficulty_or(11))
        return meets(play, fighter, "3d6", play.modifiers(fighter, SAVE), need, save.purpose)

    def upkeep(self, play: Play[S, O], fighter: Fighter[S]) -> None:
        """Conditions, lasting areas and recharges, once a round: at its end, or at the start of the fighter's turn."""
        take_effect(play, fighter)
        # Turn by turn, these saves come at the end of the turn.
        if not play.is_turn_of(fighter):
            save_against(play, fighter)
        if play.areas:
            remain_in_areas(play, fighter)
        if fighter.spent and not fighter.out:
            uses.recharge(play, fighter)

    def harm(self, play: Play[S, O], target: Fighter[S], amount: int) -> str | None:
        """Deals harm that comes from no blow. The caller reports it, in the words returned or else as the amount."""
        play.apply(Harm(target.id, Wound(amount)))
        return None

    def luck_in(self, purpose: str, notation: str) -> Luck | None:
        """How a replay rates a roll that was made for `purpose`. None, or raising Invalid, leaves it out."""
        return Luck(parse(notation), low_is_lucky=purpose == "initiative" and self.low_initiative_first)

    def give_healing(self, play: Play[S, O], target: Fighter[S], amount: int) -> int:
        """Returns how much was healed."""
        return play.heal(target, amount)

    def deal_impact(
        self, play: Play[S, O], target: Fighter[S], amount: int, impact: Impact, extra: int = 0
    ) -> str:
        """Applies the harm or healing of an act, a rider or an area, and returns words for it.

        `extra` is the harm of the impact's second kind.
        """
        return (heal if impact.effect == "heal" else harm)(play, target, amount + extra)

    def slots_after_rest(self, fighter: Fighter[S], options: O) -> Data:
        """The slots that a rest leaves."""
        return {}

    def sheet_buttons(self, fighter: Fighter[S], options: O) -> list[SheetButton]:
        """The numbers and rolls that the sheet's panel shows as buttons. Their feats are for `any_time`."""
        return []

    def can_be_harmed(self, fighter: Fighter[S]) -> bool:
        """Whether attacks, areas and conditions still work on the fighter."""
        return not fighter.out

    def is_immune(self, fighter: Fighter[S], condition: Condition) -> bool:
        """Whether acts and riders cannot give the fighter this condition. The GM always can."""
        return False

    def after_fall(self, play: Play[S, O], fallen: Sequence[Fighter[S]]) -> None:
        """Runs after fighters go out or are removed; those removed are no longer in `play.fighters`."""

    def end_round(self, play: Play[S, O]) -> None:
        """Runs once after the last step, before conditions count down."""

    # The rest is for fights that go turn by turn.

    def rolls_initiative_each_round(self, options: O) -> bool:
        return False

    def offers(self, play: Play[S, O], actor: Fighter[S]) -> list[Offer]:
        """The actor's buttons, the one for a click on a foe first. The engine adds what each costs."""
        return usual_offers(play, actor)

    def default_turn(self, look: Callable[[], Play[S, O]], actor: str) -> Iterator[Feat]:
        """The feats of one who is left to itself. Each is taken before the next is asked for, so `look` again."""
        play = look()
        yield self.default_feat(play, play.fighter(actor))

    def reactions_to_move(self, play: Play[S, O], mover: Fighter[S], way: Way) -> list[Opening]:
        """Who can react to a move in the mover's turn, before any of it is made. It rolls nothing."""
        return []

    def reactions_to_turn(self, play: Play[S, O], ended: Fighter[S]) -> list[Opening]:
        """Who can act at the end of another's turn. It rolls nothing."""
        return []
