"""The ways in which a command is refused."""

from typing import Literal

Code = Literal[
    "invalid",
    "forbidden",
    "not_found",
    "wrong_phase",
    "stale",
    "paused",
    "would_reveal",
    "too_large",
    "rate_limited",
    "unavailable",
]


class Rejected(Exception):
    """A refusal, with a stable code and a sentence that a player understands."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code: Code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Invalid(Rejected):
    """A value that the rules do not allow. `problem` says what is allowed in `field`."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__("invalid", f"{field}: {problem}" if field else problem)
        self.args = (field, problem)
        self.field = field
        self.problem = problem
