import json
import logging

import pytest

from fraylog.hosting.logs import JsonLines, TextLines


def record_of(text):
    error = ValueError(text)
    fields = {"msg": "It failed", "levelname": "ERROR", "exc_info": (ValueError, error, None)}
    return logging.makeLogRecord({**fields, "encounter": "e1", "said": text})


def test_a_record_is_one_line_of_json_whatever_it_holds():
    line = JsonLines().format(record_of('two\nlines and a "quote"'))
    fields = json.loads(line)
    assert "\n" not in line
    assert (fields["level"], fields["message"], fields["encounter"]) == ("error", "It failed", "e1")
    assert fields["exception"] == 'ValueError: two\nlines and a "quote"'


@pytest.mark.parametrize(
    "text",
    [
        "http://localhost:8420/#/table/SECRET",
        "http://localhost:8420/#/host/SECRET",
        "Authorization: Bearer SECRET",
        "redis://user:SECRET@localhost:6379/0",
        "redis://:p@SECRET@localhost:6379/0",
        "unix:///run/redis?db=0&password=SECRET",
    ],
)
def test_no_secret_gets_into_a_line(text):
    assert "SECRET" not in TextLines().format(record_of(text))
    assert "SECRET" not in str(json.loads(JsonLines().format(record_of(text))))
