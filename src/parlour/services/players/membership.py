"""Who is a member of a private server, and the invitations that make one.

Every player is a member, unless they are a pupil or came as a table's guest.
"""

import asyncio

from parlour.core.words import Plural
from parlour.services import limits, tokens
from parlour.services.errors import Forbidden, OverLimit
from parlour.services.limits import Limits
from parlour.storage import invitations, players
from parlour.storage.database import Database
from parlour.storage.writer import Writer

_DAY_SECONDS = 24 * 60 * 60


class Membership:
    """Says who is a member, and keeps the members' invitations."""

    def __init__(self, writer: Writer, allowed: Limits) -> None:
        self._writer = writer
        self.is_private = allowed.is_private
        self._inviting = asyncio.Lock()

    async def is_member(self, player: int | None) -> bool:
        """Say whether there is such a player, who is no guest and no pupil."""
        if player is None:
            return False
        return await self._writer.call(players.is_member, player)

    async def may_make(self, player: int | None) -> bool:
        """Say whether someone may do what a private server keeps to members."""
        return not self.is_private or await self.is_member(player)

    async def check(self, player: int | None) -> None:
        """On a private server, refuse anyone but a member."""
        if not await self.may_make(player):
            raise members_only()

    async def invite(self, inviter: int) -> str:
        """Return a member's new invitation."""
        if not await self.is_member(inviter):
            raise Forbidden("invite_only", "Only a member can invite someone.")
        async with self._inviting:
            unused = await self._writer.call(invitations.count, inviter)
            if unused >= limits.MAX_OPEN_INVITATIONS:
                raise OverLimit(
                    "too_many_invitations",
                    Plural(
                        "The limit is {count} unused invitation. Withdraw "
                        "yours, or wait until one is used or expires.",
                        "The limit is {count} unused invitations. Withdraw "
                        "yours, or wait until one is used or expires.",
                        count=limits.MAX_OPEN_INVITATIONS,
                    ),
                )
            return await self._writer.call(new_invitation, inviter)

    async def withdraw(self, inviter: int) -> None:
        """Void all of a member's unused invitations."""
        await self._writer.call(invitations.withdraw, inviter)

    async def accept(self, player: int, invitation: str) -> None:
        """Make a guest a member. A member leaves the invitation unused."""
        invitation_hash = tokens.hash_token(invitation)
        if not await self._writer.call(players.admit, player, invitation_hash):
            raise bad_invitation()


def new_invitation(database: Database, inviter: int | None) -> str:
    """Store an invitation, and return it. The owner's has no inviter."""
    invitation = tokens.new_token()
    seconds = limits.INVITATION_DAYS * _DAY_SECONDS
    invitations.add(database, tokens.hash_token(invitation), inviter, seconds)
    return invitation


def members_only() -> Forbidden:
    """Return the refusal of someone whom nobody has invited."""
    return Forbidden(
        "invite_only",
        "This server is private, and only its members can do that. Ask a "
        "member for an invitation.",
    )


def bad_invitation() -> Forbidden:
    """Return the refusal of an invitation that is not in the store."""
    return Forbidden(
        "invite_only",
        "That invitation has been used, has expired, or was not copied whole. "
        "Ask for a new one.",
    )
