"""What people ask for. A command's `type` is its class name in snake case."""

# Each module's commands are offered here as they are, so that adding one needs no list of names.
# ruff: noqa: F403, F405
from typing import TypeAlias

from .base import *
from .board import *
from .fight import *
from .head import *
from .overrides import *
from .roster import *
from .rounds import *
from .table import *
from .turns import *

TableCommand: TypeAlias = Assign | Claim | RemoveSeat | SetRole | Pause | Configure | Say | NameBranch
HeadCommand: TypeAlias = Undo | Redo | Rewind | Amend
Command: TypeAlias = FightCommand | TableCommand | HeadCommand
# Only the server issues the last four.
StoredCommand: TypeAlias = Command | Create | Join | Reseed | Look
