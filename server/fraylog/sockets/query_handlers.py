"""The answer to each query. A new query is a struct in `protocol/queries.py` and a row here."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Literal, NamedTuple

from fraylog_events.errors import Rejected
from fraylog_events.odds import Aim, aim_feat
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.views import Knowledge, Viewer
from fraylog_events.views.shapes import Branch, LogPage, Moment

from ..protocol import queries as q
from ..rooms.feed import without_whispers
from ..rooms.member import Member
from ..rooms.peer_messages import ClaimAnswered
from ..rooms.room import Room
from ..store.parties import GM, PLAYER, SHARED_LINKS, SPECTATOR
from .addresses import bases
from .chances import forecast, odds


class Asked(NamedTuple):
    member: Member
    room: Room
    # What is live for the viewer.
    now: Encounter
    viewer: Viewer
    report: Callable[[float], None]


class Row(NamedTuple):
    who: Literal["all", "seats", "gm"]
    # In queries, against the rate limit.
    cost: int
    answer: Callable[[Asked, Any], Awaitable[object]]


async def _moment(asked: Asked, query: q.GetMoment) -> Moment:
    return await asked.room.history.moment(asked.now, asked.viewer, query.seq, query.step, query.tip)


async def _log(asked: Asked, query: q.GetLog) -> LogPage:
    page = await asked.room.history.log(asked.now, asked.viewer, query.before, query.tip)
    return {**page, "cards": without_whispers(page["cards"])} if asked.member.looking else page


async def _branches(asked: Asked, _: q.GetBranches) -> list[Branch]:
    return asked.room.history.branches(asked.now)


async def _odds(asked: Asked, query: q.GetOdds) -> object:
    return await odds(asked.room, asked.now, asked.viewer, query)


async def _aim(asked: Asked, query: q.GetAim) -> Aim:
    table = asked.now.table
    knowledge = Knowledge.of(asked.viewer, table, asked.now.fight)
    return aim_feat(open_rulebook(table.ruleset), knowledge, query.combatant, query.feat, query.target)


async def _forecast(asked: Asked, query: q.GetForecast) -> object:
    table, fight = asked.now.table, asked.now.fight
    if query.seq is not None:
        table, fight = await asked.room.history.state_at(asked.now, asked.viewer, query.seq)
    return await forecast(asked.room.node, table.ruleset, fight, query.fights, asked.report)


async def _links(asked: Asked, _: object) -> q.TableLinks:
    node = asked.room.node
    party = await node.parties.read(asked.member.grant.party)
    seats = [seat for seat in asked.now.table.seats if seat != GM]
    tokens = {link: await node.parties.token(party, link) for link in (*SHARED_LINKS, *seats)}
    return q.TableLinks(
        gm=tokens[GM],
        player=tokens[PLAYER],
        spectator=tokens[SPECTATOR],
        seats={seat: tokens[seat] for seat in seats},
        bases=bases(node.settings),
    )


async def _renew_link(asked: Asked, query: q.RenewLink) -> q.TableLinks:
    if query.link not in (*SHARED_LINKS, *asked.now.table.seats):
        raise Rejected("not_found", "There is no such link.")
    # Half done, it would leave the old link's sockets open, so it goes on even if the asker's closes.
    await asyncio.shield(_renew(asked.room, asked.member, query.link))
    return await _links(asked, query)


async def _renew(room: Room, member: Member, link: str) -> None:
    parties = room.node.parties
    grant, token = await parties.renew(await parties.read(member.grant.party), link)
    if member in room.members and member.grant.link == link:
        member.grant = grant
        member.send(room.seats.welcome(member, token))
    await room.node.rooms.links_changed(room.id)


async def _answer_claim(asked: Asked, query: q.AnswerClaim) -> None:
    room = asked.room
    if all(claim["id"] != query.id for claim in room.presence.claims()):
        raise Rejected("not_found", "Nobody is waiting for that seat any more.")
    room.presence.publish(ClaimAnswered(room.node.id, query.id, query.allow))
    room.lobby.answer(query.id, query.allow)


# `sync` and `cancel` concern the socket itself, and are answered in `asking.py`.
ANSWERS: dict[type[q.Query], Row] = {
    q.ViewAt: Row("all", 1, lambda a, query: a.room.history.view_at(a.now, a.viewer, query.seq)),
    q.GetMoment: Row("all", 1, _moment),
    q.GetTimeline: Row("all", 1, lambda a, query: a.room.history.timeline(a.now, a.viewer, query.tip)),
    q.GetLog: Row("all", 2, _log),
    q.GetSteps: Row("seats", 1, lambda a, _: a.room.history.steps(a.now, a.viewer)),
    q.GetRecap: Row("all", 50, lambda a, _: a.room.history.recap(a.now, a.viewer)),
    q.GetOdds: Row("all", 5, _odds),
    q.GetAim: Row("seats", 1, _aim),
    q.GetBranches: Row("gm", 1, _branches),
    q.GetActions: Row("gm", 2, lambda a, query: a.room.history.actions(a.now, query.before)),
    q.GetPreview: Row(
        "gm", 20, lambda a, query: a.room.history.preview(a.now, query.command, a.viewer.seat or GM)
    ),
    q.GetForecast: Row("gm", 50, _forecast),
    q.GetLinks: Row("gm", 2, _links),
    q.RenewLink: Row("gm", 10, _renew_link),
    q.AnswerClaim: Row("gm", 1, _answer_claim),
}
