"""What a roster needs to know of a field, taken from its JSON Schema."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any

from fraylog_events.model.values import Data


def key_of(word: str) -> str:
    """`word` without what people vary: letter case, spaces, punctuation, and the spelling of -our."""
    return re.sub(
        r"[\s_\-.:*'\u2019\u200b\ufeff]+", "", unicodedata.normalize("NFKC", word).casefold()
    ).replace("our", "or")


@dataclass(frozen=True)
class Shape:
    schema: Data
    definitions: Data = field(repr=False)

    @cached_property
    def forms(self) -> list[Data]:
        """The schema and each of its alternatives, with references followed."""

        def expand(schema: Data) -> list[Data]:
            inner = list(schema.get("anyOf", ()))
            if "$ref" in schema:
                inner.append(self.definitions[schema["$ref"].rpartition("/")[2]])
            return [schema, *(form for each in inner for form in expand(each))]

        return expand(self.schema)

    @cached_property
    def types(self) -> set[str]:
        return {form["type"] for form in self.forms if "type" in form}

    @cached_property
    def choices(self) -> list[tuple[str, Any]]:
        """The words that the schema offers, each with the value that it stands for."""
        offered = [
            (each["label"], each["value"]) for form in self.forms for each in form.get("x-choices", ())
        ]
        listed = [(str(value), value) for form in self.forms for value in form.get("enum", ())]
        return offered + listed

    @cached_property
    def words(self) -> Data:
        """The choices by the key of their word. A sign is part of a number, so numbers are left out."""
        return {key_of(word): value for word, value in self.choices if re.search(r"[^\W\d]", word)}

    @cached_property
    def item(self) -> "Shape | None":
        """The shape of the items, if it can be a list."""
        return next(
            (self._inner(form.get("items")) for form in self.forms if form.get("type") == "array"), None
        )

    @cached_property
    def records(self) -> list[dict[str, "Shape"]]:
        """The fields of each kind of record that it can be."""
        return [
            {name: self._inner(schema) for name, schema in form["properties"].items()}
            for form in self.forms
            if "properties" in form
        ]

    @property
    def bounds(self) -> tuple[float, float]:
        """The lowest and the highest number that it allows."""
        lowest = next((form["minimum"] for form in self.forms if "minimum" in form), -inf)
        return lowest, next((form["maximum"] for form in self.forms if "maximum" in form), inf)

    @property
    def default(self) -> Any:
        return self.schema.get("default")

    def is_default(self, value: object) -> bool:
        return "default" in self.schema and value == self.default

    def _inner(self, schema: object) -> "Shape":
        return Shape(schema if isinstance(schema, dict) else {}, self.definitions)
