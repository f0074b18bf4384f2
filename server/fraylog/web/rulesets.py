"""What the installed rulesets offer, from which the browser draws its forms."""

import asyncio
import gzip
import logging
from functools import cache

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fraylog_events.model.values import Data
from fraylog_events.rules import Ruleset
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from fraylog_events.views.combatant import what_it_does

from ..files.setups import read_setup
from ..protocol.api import SheetToAssess
from .requests import json_response, node_of, read_body, read_json

logger = logging.getLogger(__name__)


async def list_rulesets(_: Request) -> Response:
    # The first request imports every ruleset, which is too slow for the event loop.
    return json_response(await asyncio.to_thread(_all_briefs))


async def show_ruleset(request: Request) -> Response:
    return json_response(await asyncio.to_thread(_description, request.path_params["id"]))


async def show_compendium(request: Request) -> Response:
    packed = await asyncio.to_thread(_compendium, request.path_params["id"], request.path_params["name"])
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, 200, headers | {"Content-Encoding": "gzip"}, "application/json")
    return Response(await asyncio.to_thread(gzip.decompress, packed), 200, headers, "application/json")


async def assess_sheet(request: Request) -> Response:
    given = await read_json(request, SheetToAssess)
    return await node_of(request).visitors_lane.run(_assess, request.path_params["id"], given)


async def check_setup(request: Request) -> Response:
    node = node_of(request)
    raw = await read_body(request, node.settings.limits.json_bytes, "A set-up")
    return json_response(await node.visitors_lane.run(read_setup, raw))


def _assess(ruleset: str, given: SheetToAssess) -> Response:
    rulebook = open_rulebook(ruleset)
    options = rulebook.read_options(given.options)
    sheet = rulebook.read_sheet(given.sheet, options)
    vitals = rulebook.assess_sheet(sheet, options)
    return json_response({"sheet": sheet, "stats": vitals.stats, "remarks": vitals.notes})


@cache
def _all_briefs() -> list[Data]:
    briefs = []
    for id in ruleset_ids():
        try:
            briefs.append(_brief(id))
        except Exception:
            logger.exception("A ruleset cannot be loaded", extra={"ruleset": id})
    return sorted(briefs, key=lambda each: open_rulebook(each["id"]).ruleset.is_general)


def _brief(id: str) -> Data:
    ruleset = open_rulebook(id).ruleset
    examples = [
        {"id": each.id, "name": each.name, "description": each.description} for each in ruleset.examples
    ]
    return {
        "id": id,
        "name": ruleset.name,
        "description": ruleset.description,
        "credit": ruleset.credit,
        "examples": examples,
    }


@cache
def _description(id: str) -> msgspec.Raw:
    rulebook = open_rulebook(id)
    offered = (
        "presets",
        "setups",
        "checks",
        "harm_unit",
        "harm_amounts",
        "conditions",
        "stat_words",
        "health_stat",
        "saves",
        "save_difficulty",
    )
    described = _brief(id) | rulebook.schemas() | {name: getattr(rulebook.ruleset, name) for name in offered}
    described["stock_conditions"] = [
        {"name": each.name, "does": what_it_does(each)} for each in rulebook.ruleset.stock_conditions
    ]
    described["reads_stat_blocks"] = type(rulebook.ruleset).read_stat_blocks is not Ruleset.read_stat_blocks
    described["has_sheet_buttons"] = any(feat.any_time for feat in rulebook.feats)
    kind = type(rulebook.ruleset)
    described["has_reactions"] = (
        kind.reactions_to_move is not Ruleset.reactions_to_move
        or kind.reactions_to_turn is not Ruleset.reactions_to_turn
    )
    described["compendiums"] = [
        {"id": name, "title": each.title, "field": each.field}
        for name, each in rulebook.ruleset.compendiums.items()
    ]
    return msgspec.Raw(msgspec.json.encode(described))


@cache
def _compendium(id: str, name: str) -> bytes:
    """As JSON, in gzip."""
    found = open_rulebook(id).compendium(name)
    listings = list(map(msgspec.structs.asdict, found.load()))
    whole = {
        "title": found.title,
        "credit": found.credit,
        "rank_title": found.rank_title,
        "listings": listings,
    }
    return gzip.compress(msgspec.json.encode(whole))


ROUTES = [
    Route("/api/rulesets", list_rulesets),
    Route("/api/rulesets/{id}", show_ruleset),
    Route("/api/rulesets/{id}/compendiums/{name}", show_compendium),
    Route("/api/rulesets/{id}/stats", assess_sheet, methods=["POST"]),
    Route("/api/setups", check_setup, methods=["POST"]),
]
