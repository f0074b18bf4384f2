"""Recording a table in memory, and reading recordings and replay files."""

import base64
import gzip
import json
import re

from fraylog.files.replays.writing import as_json
from fraylog_events.model.state import GM_SEAT
from fraylog_events.replay.recording import record
from fraylog_events.replay.shapes import DELETED
from fraylog_events.replay.stretch import Stretch
from fraylog_events.views import apply_patch
from fraylog_events.views.patch import DELETE
from tests.support.fights import finish


def recorded(fray, seat=GM_SEAT, *, tell_all=False, most_entries=10**6, most_bytes=2**30, **stretch):
    telling = fray.ask("telling", seat, None, tell_all)
    return finish(record(telling, Stretch(**stretch), most_entries, most_bytes))


def recording_of(fray, seat=GM_SEAT, **wish):
    """As the file has it, without images and forecasts."""
    return json.loads(as_json(recorded(fray, seat, **wish).recording))


def recording_in(page):
    packed = re.search(r'<script id="recording"[^>]*>([^<]*)', page)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def cards_of(recording):
    return [card for frame in recording["frames"] for card in frame.get("cards", ())]


def views_of(recording):
    views = [{}]
    for frame in recording["frames"]:
        patch = json.loads(
            json.dumps(frame["patch"]), object_hook=lambda each: DELETE if each == DELETED else each
        )
        views.append(apply_patch(views[-1], patch))
    return views[1:]
