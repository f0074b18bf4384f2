"""What the installed rulesets offer, from which the browser draws its forms."""

import asyncio
import logging
from functools import cache

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fraylog_events.model.values import Data
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from fraylog_events.views.combatant import what_it_does

from ..protocol.api import SheetToAssess
from .requests import json_response, node_of, read_json

logger = logging.getLogger(__name__)


async def list_rulesets(_: Request) -> Response:
    # The first request imports every ruleset, which is too slow for the event loop.
    return json_response(await asyncio.to_thread(_all_briefs))


async def show_ruleset(request: Request) -> Response:
    return json_response(await asyncio.to_thread(_description, request.path_params["id"]))


async def assess_sheet(request: Request) -> Response:
    given = await read_json(request, SheetToAssess)
    return await node_of(request).visitors_lane.run(_assess, request.path_params["id"], given)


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
    return briefs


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
    return msgspec.Raw(msgspec.json.encode(described))


ROUTES = [
    Route("/api/rulesets", list_rulesets),
    Route("/api/rulesets/{id}", show_ruleset),
    Route("/api/rulesets/{id}/stats", assess_sheet, methods=["POST"]),
]
