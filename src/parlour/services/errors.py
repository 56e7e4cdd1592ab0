"""Why a service says no, in words for people and a code for programs."""

from parlour.core.errors import Explained
from parlour.core.words import Message


class Refusal(Explained):
    """A well-formed request that cannot be met."""

    def __init__(
        self, code: str, message: Message | str, /, **values: object
    ) -> None:
        super().__init__(message, **values)
        self.code = code


class NotFound(Refusal):
    """The thing asked for does not exist."""


class BadToken(Refusal):
    """The caller has not shown who they are."""


class Forbidden(Refusal):
    """The caller is known, and may not do this."""


class Conflict(Refusal):
    """It does not suit the present state of a table or a review."""


class OverLimit(Refusal):
    """It would go over a limit, for now."""


class Failed(Refusal):
    """The server tried, and could not do it."""
