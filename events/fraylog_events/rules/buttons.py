"""What a sheet's panel offers at any time, in a fight or not."""

from ..model.values import Data
from .fields import Record


class SheetButton(Record, frozen=True):
    label: str
    # The number that stands beside the label, if any.
    value: str = ""
    # What a click performs, and words for that.
    feat: Data | None = None
    hint: str = ""
    # For a number that goes up and down: the feat that changes it, once the page has filled in its field `by`.
    counting: Data | None = None
