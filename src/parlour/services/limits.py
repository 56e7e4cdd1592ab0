"""The limits on what the services hold, and each address's share of them."""

import math
from dataclasses import dataclass

from parlour.core.words import Message, Sentences
from parlour.services.errors import OverLimit

MAX_NAME = 24
MAX_SEATS = 8
MAX_REQUEST_ID = 64
# The id of a request that makes something must be too hard to guess. These
# rule out counters, with or without padding.
MIN_SECRET_ID = 16
MIN_SECRET_ID_VARIETY = 5
MAX_MOVES = 2_000
MAX_SEAT_CHANGES = 100
MAX_TAKE_BACKS = 500
# Each seat that is taken or freed before the start makes a version.
MAX_WAITING_VERSIONS = 200
# After this many, a table of a private server takes no new guest.
MAX_GUEST_VERSIONS = 30
# At one table: for one token or one watching address, and for all spectators.
MAX_SOCKETS = 64
MAX_SPECTATORS = 256
# The reported tables that a player keeps. A pupil resumes an unfinished one.
MAX_FINISHED_REPORTED = 5
MAX_UNFINISHED_REPORTED = 30
# Once a player's list is this long, their reported tables count like others.
MAX_RESULTS_OUTSIDE_SHARES = 10_000
# A table keeps this many of its latest messages, of this many characters.
MAX_MESSAGES_KEPT = 50
MAX_MESSAGE = 200
# The tables at which one host may keep a seat for one player.
MAX_UNANSWERED_ASKINGS = 5
MAX_SUBSCRIPTIONS_A_PLAYER = 10
# After this long with no change, those who wait for a person may stop waiting.
LEFT_SECONDS = 14 * 24 * 60 * 60
MAX_UPLOADS = 1_000
MAX_QUEUED_REVIEWS = 40
MAX_QUEUED_TRIES = 40
MAX_QUEUED_ANALYSES = 40
MAX_OWN_PUZZLES = 100
MAX_DECKS = 4_000
MAX_DECKS_A_PLAYER = 200
# Of decks' JSON. A list of 10,000 ordinary words has about 0.3 MB.
MAX_DECK_MEGABYTES = 400
MAX_DECK_MEGABYTES_A_PLAYER = 40
MAX_CLASSES_A_PLAYER = 50
MAX_PUPILS_A_CLASS = 200
MAX_ASSIGNMENTS_A_CLASS = 200
# A server has room for this many pupils for each of its players.
PUPILS_A_PLAYER = 5
MAX_PICTURES = 10_000
MAX_PICTURES_A_DECK = 200
# Of one member. Each is for one person.
MAX_OPEN_INVITATIONS = 20
INVITATION_DAYS = 7
MAX_SHEET_TURNS = 300
MAX_SHEET_CHANGES = 1_000


@dataclass(frozen=True)
class Limits:
    """What the server's owner allows, as flags can change it."""

    requests_a_second: int = 100
    misses_a_minute: int = 30
    tables: int = 10_000
    # How much of each Quota one address may hold.
    share_percent: int = 25
    players: int = 4_000
    # Whether only invited players may make things.
    is_private: bool = False
    # The origins of push services to use besides the browsers' own.
    push_services: tuple[str, ...] = ()


@dataclass(frozen=True)
class Quota:
    """A limit that all addresses share, so that none can use it up alone."""

    code: str
    # Says what there is no room for.
    no_room: Message
    most: int
    share_percent: int
    # Says what makes room again.
    remedy: Message

    def check(self, total: int, by_address: int, count: int = 1) -> None:
        """Raise OverLimit unless this address can have `count` more."""
        share = math.ceil(self.most * self.share_percent / 100)
        if total + count > self.most:
            cause = Message(
                "This server is at its limit of {most:,}.", most=self.most
            )
        elif by_address + count > share:
            cause = Message(
                "Your address has its share: {share:,} of this server's "
                "{most:,}. The share is set by --max-share.",
                share=share,
                most=self.most,
            )
        else:
            return
        raise OverLimit(self.code, Sentences(self.no_room, cause, self.remedy))
