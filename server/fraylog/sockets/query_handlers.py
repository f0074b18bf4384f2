"""The answer to each query. A new query is a struct in `protocol/queries.py` and a row here.

Handlers run on the event loop, so they leave all work on a fight to the room's lane or to a process.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Literal, NamedTuple

from msgspec import Raw

from fraylog_events.errors import Rejected
from fraylog_events.forecast import MAX_FIGHTS, Forecast
from fraylog_events.model.pieces import encode
from fraylog_events.odds import Aim, Odds, aim_feat, show_buttons, show_offers, show_usable, show_way
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.history import History
from fraylog_events.views import Knowledge, Viewer
from fraylog_events.views.pieces import with_view_in_pieces

from ..compute.forecasts import share_out
from ..compute.jobs import play_briefly, work_out_odds
from ..node import Node
from ..protocol import queries as q
from ..rooms.feed import without_whispers
from ..rooms.member import Member
from ..rooms.room import Room
from ..store.parties import GM, PLAYER, SHARED_LINKS, SPECTATOR
from .addresses import bases


class Asked(NamedTuple):
    node: Node
    room: Room
    member: Member
    # What is live for the viewer.
    now: Encounter
    viewer: Viewer
    # Sends a `progress` message with these items after the query's id.
    report_progress: Callable[..., None]


class Row(NamedTuple):
    who: Literal["all", "seats", "gm"]
    # It counts as this many queries against the rate limit.
    cost: int
    # It gives a value, or one that is encoded already as a `Raw`.
    answer: Callable[[Asked, Any], Awaitable[object]]
    # A socket's queries that read the log are answered one after another, which bounds their memory.
    reads_log: bool = False


def _reading(
    who: Literal["all", "seats", "gm"], cost: int, read: Callable[[History, Asked, Any], Any]
) -> Row:
    """`read` gives a coroutine, which runs in the room's lane."""

    async def answer(history: History, asked: Asked, query: object) -> Raw:
        return Raw(encode(with_view_in_pieces(await read(history, asked, query))))

    return Row(who, cost, lambda asked, query: asked.room.reading.run(answer, asked, query), reads_log=True)


def _in_lane(who: Literal["all", "seats", "gm"], cost: int, work: Callable[[Asked, Any], object]) -> Row:
    def answer(asked: Asked, query: object) -> Raw:
        return Raw(encode(work(asked, query)))

    return Row(who, cost, lambda asked, query: asked.room.lane.run(answer, asked, query))


async def _moment(history: History, asked: Asked, query: q.GetMoment) -> object:
    if not asked.now.head:
        raise Rejected("not_found", "The fight has not started yet.")
    return await history.moment(asked.now, asked.viewer, query.seq, query.step, query.tip, query.follow)


async def _log(history: History, asked: Asked, query: q.GetLog) -> object:
    page = await history.log(asked.now, asked.viewer, query.before, query.tip)
    cards = without_whispers(page["cards"]) if asked.member.looking else page["cards"]
    if asked.viewer.seat is None and asked.now.table.settings.spectator_delay_s:
        # Delayed spectators may never have been shown what an undo took back.
        cards = [card for card in cards if card["kind"] != "history"]
    return {**page, "cards": cards}


async def _branches(history: History, asked: Asked, _: q.GetBranches) -> object:
    return history.branches(asked.now)


async def _odds(asked: Asked, query: q.GetOdds) -> Odds | None:
    """A room asks for one at a time, so that no table can keep all the workers from the others."""
    table, fight = asked.now.table, asked.now.fight.without_drawings()
    async with asked.room.odds_lock:
        return await asked.node.odds_workers.run_to_end(
            work_out_odds, table, fight, asked.viewer, query.combatant, query.feat
        )


def _aim(asked: Asked, query: q.GetAim) -> Aim:
    table = asked.now.table
    knowledge = Knowledge.of(asked.viewer, table, asked.now.fight)
    return aim_feat(open_rulebook(table.ruleset), knowledge, query.combatant, query.feat, query.target)


def _buttons(asked: Asked, query: q.GetButtons) -> object:
    table = asked.now.table
    knowledge = Knowledge.of(asked.viewer, table, asked.now.fight)
    return show_buttons(open_rulebook(table.ruleset), knowledge, query.combatant)


def _usable(asked: Asked, query: q.GetUsable) -> object:
    table = asked.now.table
    knowledge = Knowledge.of(asked.viewer, table, asked.now.fight)
    return show_usable(open_rulebook(table.ruleset), knowledge, query.combatant)


def _offers(asked: Asked, query: q.GetOffers) -> object:
    table = asked.now.table
    knowledge = Knowledge.of(asked.viewer, table, asked.now.fight)
    return show_offers(open_rulebook(table.ruleset), knowledge, query.combatant)


def _way(asked: Asked, query: q.GetWay) -> object:
    return show_way(Knowledge.of(asked.viewer, asked.now.table, asked.now.fight), query.combatant, query.to)


async def _forecast(asked: Asked, query: q.GetForecast) -> Forecast:
    if query.fights > MAX_FIGHTS:
        raise Rejected("too_large", f"A forecast plays at most {MAX_FIGHTS:,} fights.")
    node, room = asked.node, asked.room

    def report(so_far: Forecast) -> None:
        asked.report_progress(so_far.fights / query.fights, *[so_far] if query.interim else [])

    with node.forecast_places.take(room.id):
        table, fight = await room.reading.state_at(asked.now, asked.viewer, query.seq)
        fight = table.with_played_as_playable(fight).without_drawings()
        # The forecast's own workers may have yet to start, or be busy with another.
        async with room.odds_lock:
            first = await node.odds_workers.run_to_end(play_briefly, table.ruleset, fight, query.fights)
        return await share_out(
            node.forecast_workers, table.ruleset, fight, query.fights, report, played=first
        )


async def _links(asked: Asked, _: object) -> q.TableLinks:
    node = asked.node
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
    # If it were left half done, the old link's sockets would stay open. So it goes on if the asker leaves.
    await asyncio.shield(_renew(asked, query.link))
    return await _links(asked, query)


async def _renew(asked: Asked, link: str) -> None:
    parties, room, member = asked.node.parties, asked.room, asked.member
    party = await parties.read(member.grant.party)
    grant, token = await parties.renew(party, link)
    if member in room.members.all and member.grant.link == link:
        member.grant = grant
        room.members.welcome(member, room.encounter, token)
    await asked.node.rooms.link_renewed(party)


async def _answer_claim(asked: Asked, query: q.AnswerClaim) -> None:
    asked.room.answer_claim(query.id, query.allow)


# `sync` and `cancel` concern the socket itself, and are answered in `query_runner.py`.
ANSWERS: dict[type[q.Query], Row] = {
    q.ViewAt: _reading("all", 1, lambda history, a, query: history.view_at(a.now, a.viewer, query.seq)),
    q.GetMoment: _reading("all", 1, _moment),
    q.GetTimeline: _reading("all", 1, lambda history, a, query: history.timeline(a.now, a.viewer, query.tip)),
    q.GetLog: _reading("all", 2, _log),
    q.GetSteps: _reading("seats", 1, lambda history, a, _: history.steps(a.now, a.viewer)),
    q.GetRecap: _reading(
        "all", 50, lambda history, a, query: history.recap(a.now, a.viewer, query.tip, query.tell_all)
    ),
    q.GetBranches: _reading("gm", 1, _branches),
    q.GetBranchStory: _reading("gm", 1, lambda history, a, query: history.branch_story(a.now, query.tip)),
    q.GetActions: _reading(
        "gm", 2, lambda history, a, query: history.actions(a.now, query.before, query.tip)
    ),
    q.GetPreview: _reading(
        "gm", 20, lambda history, a, query: history.preview(a.now, query.command, a.viewer.seat or GM)
    ),
    q.GetOdds: Row("all", 5, _odds),
    q.GetWay: _in_lane("seats", 1, _way),
    q.GetOffers: _in_lane("seats", 1, _offers),
    q.GetButtons: _in_lane("seats", 1, _buttons),
    q.GetUsable: _in_lane("seats", 1, _usable),
    q.GetAim: _in_lane("seats", 1, _aim),
    q.GetForecast: Row("gm", 50, _forecast),
    q.GetLinks: Row("gm", 2, _links),
    q.RenewLink: Row("gm", 10, _renew_link),
    q.AnswerClaim: Row("gm", 1, _answer_claim),
}
