"""Acts as format 1 stored them, which go on doing what they did.

There, an act's condition was a label. It was given only with the effect "condition", though a form could leave its
name behind on an act with another.
"""

from typing import Any

from ..model.values import Data

_FIELDS = {"type", "name", "targets", "effect", "amount", "condition", "rounds", "roll", "need"}


def brought_up_to_date(data: Data) -> Data:
    """A feat, or a sheet with its acts, in today's terms."""
    acts = data.get("acts")
    if isinstance(acts, list | tuple) and any(map(_differs, acts)):
        return data | {"acts": [_in_todays_terms(each) if _differs(each) else each for each in acts]}
    return _in_todays_terms(data) if _differs(data) else data


def changed_sheet(stored: Data, changes: Data) -> Data:
    """The sheet with changes. A condition that is newly typed into such an act is meant as it is today."""
    acts = changes.get("acts")
    if not isinstance(acts, list | tuple):
        return stored | changes
    old = [(each["effect"], each["condition"]) for each in stored.get("acts", ()) if _differs(each)]

    def as_meant(act: Any) -> Any:
        # One field more makes it an act of today.
        return (
            act | {"until": "removed"}
            if _differs(act) and (act["effect"], act["condition"]) not in old
            else act
        )

    return stored | changes | {"acts": list(map(as_meant, acts))}


def _differs(act: object) -> bool:
    return isinstance(act, dict) and act.keys() == _FIELDS and bool(act["condition"])


def _in_todays_terms(act: Data) -> Data:
    if act["effect"] in ("condition", "label"):
        return act | {"effect": "label"}
    return act | {"condition": "", "rounds": 0}
