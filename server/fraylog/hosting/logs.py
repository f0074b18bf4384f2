"""Log lines: JSON for collectors, or short text on a terminal."""

import logging
import re
import sys
from datetime import UTC, datetime
from typing import Any

import msgspec

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}
# Our own lines hold no secret. This is for the text of exceptions, which we do not write.
_TOKEN = re.compile(r"(#/(?:host|table)/|Bearer |[?&]password=)[^\s\"'&\\]+")
_PASSWORD = re.compile(r"(://[^:/@\s\"]*:)[^\s\"]*@")


def without_secrets(text: str) -> str:
    """Blank the tokens in links and headers, and the passwords in addresses."""
    return _PASSWORD.sub(r"\1***@", _TOKEN.sub(r"\1***", text))


def _extras(record: logging.LogRecord) -> dict[str, Any]:
    return {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            **_extras(record),
        }
        if record.exc_info:
            fields["exception"] = self.formatException(record.exc_info)
        return without_secrets(msgspec.json.encode(fields, enc_hook=str).decode())


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        words = [self.formatTime(record, "%H:%M:%S"), record.levelname.lower(), record.getMessage()]
        words += [f"{name}={value!r}" for name, value in _extras(record).items()]
        trace = f"\n{self.formatException(record.exc_info)}" if record.exc_info else ""
        return without_secrets(" ".join(words) + trace)


def configure(level: str) -> None:
    """Send this process's log to stderr."""
    handler = logging.StreamHandler()
    handler.setFormatter(TextLines() if sys.stderr.isatty() else JsonLines())
    # Libraries stay at warnings: below that they print requests and frames, which hold tokens.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("fraylog").setLevel(level.upper())
    logging.captureWarnings(True)
