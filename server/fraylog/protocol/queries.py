"""What a viewer can ask. Most answers have their shape in `fraylog_events.views.shapes`."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from msgspec import Meta

from fraylog_events.model.commands import Amend, snake_case
from fraylog_events.model.values import Data, Id, Point, Seq, Value

MAX_ID_LENGTH = 64
RequestId: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_ID_LENGTH)]


class Base(Value, frozen=True, tag=snake_case):
    pass


class Sync(Base, frozen=True):
    pass


class ViewAt(Base, frozen=True):
    seq: Seq


class GetMoment(Base, frozen=True, tag="moment"):
    seq: Seq
    step: Literal[-1, 0, 1] = 0
    tip: Seq | None = None
    follow: bool = False


class GetTimeline(Base, frozen=True, tag="timeline"):
    tip: Seq | None = None


class GetLog(Base, frozen=True, tag="log"):
    before: Seq | None = None
    tip: Seq | None = None


class GetSteps(Base, frozen=True, tag="steps"):
    pass


class GetRecap(Base, frozen=True, tag="recap"):
    tip: Seq | None = None
    tell_all: bool = False


class GetOdds(Base, frozen=True, tag="odds"):
    combatant: Id
    feat: Data


class GetAim(Base, frozen=True, tag="aim"):
    combatant: Id
    feat: Data | None = None
    target: Id | None = None


class GetButtons(Base, frozen=True, tag="buttons"):
    combatant: Id


class GetUsable(Base, frozen=True, tag="usable"):
    combatant: Id


class GetOffers(Base, frozen=True, tag="offers"):
    combatant: Id


class GetWay(Base, frozen=True, tag="way"):
    combatant: Id
    to: Point


class GetBranches(Base, frozen=True, tag="branches"):
    pass


class GetBranchStory(Base, frozen=True, tag="branch_story"):
    tip: Seq


class GetActions(Base, frozen=True, tag="actions"):
    before: Seq | None = None
    tip: Seq | None = None


class GetPreview(Base, frozen=True, tag="preview"):
    command: Amend


class GetForecast(Base, frozen=True, tag="forecast"):
    # Null is the head.
    seq: Seq | None = None
    fights: Annotated[int, Meta(ge=1)] = 1000
    # Each `progress` message then also holds the forecast so far.
    interim: bool = False


class Cancel(Base, frozen=True):
    id: RequestId


class GetLinks(Base, frozen=True, tag="links"):
    pass


class RenewLink(Base, frozen=True):
    # "gm", "player", "spectator" or a seat.
    link: Id


class AnswerClaim(Base, frozen=True):
    id: RequestId
    allow: bool


Query: TypeAlias = (
    Sync
    | ViewAt
    | GetMoment
    | GetTimeline
    | GetLog
    | GetSteps
    | GetRecap
    | GetOdds
    | GetAim
    | GetOffers
    | GetButtons
    | GetUsable
    | GetWay
    | GetBranches
    | GetBranchStory
    | GetActions
    | GetPreview
    | GetForecast
    | Cancel
    | GetLinks
    | RenewLink
    | AnswerClaim
)

Reach: TypeAlias = Literal["machine", "network", "internet"]


class LinkBase(TypedDict):
    """An address of the page, ending in a slash. The widest reach comes first."""

    url: str
    reach: Reach


class TableLinks(TypedDict):
    gm: str
    player: str
    spectator: str
    seats: dict[str, str]
    bases: list[LinkBase]
