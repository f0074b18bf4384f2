"""Writes a recording as JSON, or as a page with the script that plays it."""

import gzip
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.replay.shapes import Recording

STATIC = Path(__file__).parents[2] / "static"

# The secret part of a link, or a token by itself. People paste them into the chat.
_LINK = re.compile(rb"(#/(?:table|host)/)[\w%-]+")
_TOKEN = re.compile(rb"([0-9a-f]{12})[\w-]{22}(?![\w-])")

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{digest}'; \
style-src 'unsafe-inline'; font-src data:; img-src data: blob:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="theme-color" content="#12141c">
<link rel="icon" href="data:,">
<title>{title}</title>
<!-- Made by Fraylog (MIT), with Preact (MIT), Lucide (ISC), and the typefaces Figtree and Fraunces (SIL OFL 1.1). -->
<style>{style}</style>
</head>
<body>
<div id="app"></div>
<noscript>This replay needs JavaScript. Save the file, and open it in a browser.</noscript>
<script id="recording" type="application/gzip;base64">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def as_json(recording: Recording) -> bytes:
    texts = msgspec.json.encode({key: value for key, value in recording.items() if key != "images"})
    return b'%s,"images":%s}' % (_without_keys(texts)[:-1], msgspec.json.encode(recording["images"]))


def as_page(recording: Recording) -> bytes:
    """Users' text is only in the title and in the data, which is base64. Raises Rejected."""
    try:
        script, style = [(STATIC / f"replay.{ending}").read_text("utf-8") for ending in ("js", "css")]
    except FileNotFoundError:
        raise Rejected("not_found", "The browser app has not been built. `make run` builds it.") from None
    script = re.sub(r"<(?=/script|!--)", r"\\x3C", script)
    return _PAGE.format(
        title=escape(_without_keys(recording["name"].encode()).decode()),
        digest=b64encode(sha256(script.encode()).digest()).decode(),
        style=style,
        data=b64encode(gzip.compress(as_json(recording), 6, mtime=0)).decode(),
        script=script,
    ).encode()


def _without_keys(text: bytes) -> bytes:
    return _TOKEN.sub(rb"\1removed", _LINK.sub(rb"\1removed", text))
