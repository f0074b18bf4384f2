"""The difference between two views."""

from collections.abc import Mapping
from typing import Any

# No view holds bytes, so this cannot be mistaken for a value.
DELETE = b""


def diff(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The changes that turn `old` into `new`. What the two share by identity costs one comparison."""
    changes: dict[str, Any] = {}
    added = 0
    for key, value in new.items():
        was = old.get(key, DELETE)
        if was is value or was == value:
            continue
        added += was is DELETE
        changes[key] = diff(was, value) if type(value) is dict and type(was) is dict else value
    if len(old) + added > len(new):
        changes.update({key: DELETE for key in old if key not in new})
    return changes


def apply_patch(view: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A new view that shares with `view` all that did not change."""
    patched = dict(view)
    for key, value in changes.items():
        if type(value) is dict and type(was := patched.get(key)) is dict:
            patched[key] = apply_patch(was, value)
        elif type(value) is bytes:
            patched.pop(key, None)
        else:
            patched[key] = value
    return patched
