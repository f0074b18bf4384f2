"""Previewing and downloading rosters, and the library."""

import secrets

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fraylog.encounters.admission import Admitted
from fraylog.web.downloads import attachment
from fraylog.web.requests import json_response, node_of, read_body, read_json, viewer_of
from fraylog_events.draft import no_such_combatant
from fraylog_events.errors import Invalid
from fraylog_events.model.commands import Batch, KeepCondition
from fraylog_events.model.conditions import Condition, condition_key
from fraylog_events.model.values import Id

from ..files.rosters.arranging import hide_if_in_doubt
from ..files.rosters.jobs import library_items, preview
from ..files.rosters.reading import read_for_library, read_roster
from ..files.rosters.writing import (
    fields_to_add,
    kept_conditions_named,
    roster_entries,
    write_csv,
    write_json,
    write_template,
)
from ..store.library import Library


class _Save(msgspec.Struct, forbid_unknown_fields=True):
    combatant: Id
    # The id of a saved combatant. Without it, namesakes are kept too.
    replace: Id | None = None


async def preview_roster(request: Request) -> Response:
    node, viewer = node_of(request), await viewer_of(request, "gm")
    raw = await read_body(request, node.settings.limits.roster_bytes, "A roster")
    now = viewer.room.encounter
    if request.query_params.get("for") == "library":
        wanted = now.table.ruleset, now.fight.options, node.settings.limits.library_combatants
        return json_response(msgspec.Raw(await node.workers.run(preview, read_for_library, raw, *wanted)))
    fight = now.fight.without_drawings()
    return json_response(
        msgspec.Raw(await node.workers.run(preview, read_roster, raw, now.table.ruleset, fight))
    )


async def download_roster(request: Request) -> Response:
    node, viewer = node_of(request), await viewer_of(request, "gm")
    table, fight = viewer.room.encounter.table, viewer.room.encounter.fight
    combatants = await viewer.room.lane.run(roster_entries, table, fight)
    match request.query_params.get("format", "csv"):
        case "json":
            body = await node.workers.run(write_json, combatants)
            return Response(body, 200, attachment(table.name, ".json"), "application/json")
        case "csv":
            body, name = await node.workers.run(write_csv, combatants, table.ruleset), table.name
        case "template":
            body, name = await node.workers.run(write_template, table.ruleset), f"{table.ruleset} roster"
        case _:
            raise Invalid("format", "must be csv, json or template.")
    return Response(body, 200, attachment(name, ".csv"), "text/csv")


async def list_library(request: Request) -> Response:
    return json_response(await _library(request, await viewer_of(request, "gm")).all())


async def save_to_library(request: Request) -> Response:
    node, viewer = node_of(request), await viewer_of(request, "gm")
    wanted, now = await read_json(request, _Save), viewer.room.encounter
    combatant = now.fight.combatants.get(wanted.combatant)
    if combatant is None:
        raise no_such_combatant()
    picture = await node.store.images(viewer.encounter_id).picture(combatant.picture or "")
    fields, limit = fields_to_add(combatant, but="at"), node.settings.limits.library_combatants
    if conditions := kept_conditions_named(now.fight, combatant.sheet):
        fields["kept_conditions"] = conditions
    return json_response(await _library(request, viewer).save(fields, picture, wanted.replace or "", limit))


async def fill_library(request: Request) -> Response:
    node, viewer = node_of(request), await viewer_of(request, "gm")
    raw = await read_body(request, node.settings.limits.roster_bytes, "A roster")
    now, limit = viewer.room.encounter, node.settings.limits.library_combatants
    items, report = await node.workers.run(library_items, raw, now.table.ruleset, now.fight.options, limit)
    return json_response({"saved": await _library(request, viewer).save_all(items, limit), **report})


async def use_from_library(request: Request) -> Response:
    node, viewer = node_of(request), await viewer_of(request, "gm")
    library = _library(request, viewer)
    fields = await library.get(request.path_params["id"])
    if picture := await library.picture(fields["picture"] or ""):
        stored, data = picture
        await node.store.images(viewer.encounter_id).add_whole(stored, [data], node.settings.limits)
    await _keep_conditions(viewer, msgspec.convert(fields.pop("kept_conditions", ()), list[Condition]))
    hide_if_in_doubt(fields, viewer.room.encounter.fight)
    return json_response(fields)


async def forget_from_library(request: Request) -> Response:
    await _library(request, await viewer_of(request, "gm")).forget(request.path_params["id"])
    return json_response({})


async def _keep_conditions(viewer: Admitted, conditions: list[Condition]) -> None:
    """Where the fight keeps one of the same name, that stands."""
    kept = {condition_key(each.name) for each in viewer.room.encounter.fight.kept_conditions}
    if new := tuple([KeepCondition(each) for each in conditions if condition_key(each.name) not in kept]):
        await viewer.room.submit(viewer.seat or "", secrets.token_hex(12), Batch(new))


def _library(request: Request, viewer: Admitted) -> Library:
    return node_of(request).store.library(viewer.room.encounter.table.ruleset)


ROUTES = [
    Route("/api/table/roster", preview_roster, methods=["POST"]),
    Route("/api/table/roster", download_roster),
    Route("/api/table/library", list_library),
    Route("/api/table/library", save_to_library, methods=["POST"]),
    Route("/api/table/library/roster", fill_library, methods=["POST"]),
    Route("/api/table/library/{id}/use", use_from_library, methods=["POST"]),
    Route("/api/table/library/{id}", forget_from_library, methods=["DELETE"]),
]
