"""What a rules system provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from ..model.outcomes import Harm, Initiative, Vitals, Wound
from .common import Sheet, Wait
from .examples import Example, Preset, StatBlocks
from .feat import Feat
from .fields import Record
from .fighter import Fighter
from .play import Play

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

    # How a round runs: the name of a turn model.
    turn_model: ClassVar[str] = "declared"

    sheet_type: type[S]
    options_type: type[O]
    # With the types `attack`, `wait`, `act` and `improvise` among them.
    feats: ClassVar[tuple[type[Feat], ...]]
    # The kinds of check to which the GM can add a modifier; see `Play.modifiers`.
    checks: ClassVar[tuple[str, ...]] = ("attack",)
    low_initiative_first: ClassVar[bool] = False
    # What the amount of a wound counts, and the amounts that the GM's harm and heal buttons offer.
    harm_unit: ClassVar[str] = "damage"
    harm_amounts: ClassVar[tuple[int, ...]] = (1, 2, 3, 5, 10)
    # Conditions that the rules act on, which the browser offers by name.
    conditions: ClassVar[tuple[str, ...]] = ()
    # Those of them that describe a place on this map, and so do not follow the party to its next fight.
    situational_conditions: ClassVar[tuple[str, ...]] = ()
    # The key of the stat that says most about health, which lists show beside a name.
    health_stat: ClassVar[str] = ""
    # Words for the numbers of a stat, by its key.
    stat_words: ClassVar[Mapping[str, Mapping[int, str]]] = {}
    examples: ClassVar[tuple[Example, ...]] = ()
    presets: ClassVar[tuple[Preset, ...]] = ()

    def validate_options(self, options: O) -> O:
        return options

    def validate_sheet(self, sheet: S, options: O) -> S:
        """The sheet as it is stored, with names spelled as in the tables."""
        return sheet

    def read_stat_blocks(self, text: str) -> StatBlocks | None:
        """Reads a roster in a form of this game's own. None leaves the text to the readers of tables and JSON."""
        return None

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
        foes = play.foes(actor)
        return (self.attack_on(play, actor, foes[0]) if foes else None) or Wait()

    def harm(self, play: Play[S, O], target: Fighter[S], amount: int) -> None:
        """Deals harm that comes from the GM or from an `act`. The caller reports it."""
        play.apply(Harm(target.id, Wound(amount)))

    def after_fall(self, play: Play[S, O], fallen: Sequence[Fighter[S]]) -> None:
        """Runs after fighters go out or are removed; those removed are no longer in `play.fighters`."""

    def end_round(self, play: Play[S, O]) -> None:
        """Runs once after the last step, before conditions count down."""
