"""What must hold after every step of a walk."""

import re
from collections import Counter
from enum import Enum

from tests.support.walk.people import PEOPLE, TABLE_ADDRESS, person_called


class Kind(Enum):
    HAND = "a hand was shown to the wrong person"
    TWICE = "something was made twice"
    LOST = "something that was entered is lost"
    RESULT = "a game or a result went to another player"
    STUCK = "there is no way on"
    CONSOLE = "the console has an error"
    STRAY = "the site asked for something that is not its own"


class Finding(AssertionError):
    """A fault of the page."""

    def __init__(self, kind, words):
        super().__init__(f"{kind.value}: {words}")
        self.kind = kind


def check_sight(sight, holder, truth):
    """Check that what a screen shows is for whoever holds it."""
    if sight.playing and sight.playing not in holder.may_be:
        raise Finding(Kind.RESULT, f"{holder.person} became {sight.playing}")
    table = TABLE_ADDRESS.match(sight.address) and truth.tables.get(
        sight.address
    )
    if not table or table.status != "playing":
        return
    people = [person_called(seat.name) for seat in table.seats]
    if sight.rack:
        allowed = {holder.unveiled} if holder.is_passed else holder.may_be
        owners = {people[n] for n in truth.holders(table.code, sight.rack)}
        if not owners & allowed - {None}:
            where = "behind the curtain" if holder.is_passed else holder.person
            raise Finding(Kind.HAND, f"the hand of {owners}, to {where}")
    if sight.heading == "Your turn" and not holder.may_be & set(people):
        raise Finding(Kind.RESULT, f"{holder.person} plays for one of {people}")


class Accounts:
    """Compares what the server has made with what was asked for, by whom."""

    def __init__(self, truth, holders):
        self._truth, self._holders = truth, holders
        self._unspent, self._made = Counter(), Counter()
        # For each player's id, its person, and their stay when it was made.
        self._people, self._born = {}, {}

    def check(self):
        """Raise a Finding if the store holds something that it should not."""
        self._check_amounts()
        self._check_players()
        self._check_seats()

    def forget_wishes(self):
        """Let no press that came to nothing excuse a later double."""
        self._unspent.clear()

    def _check_amounts(self):
        truth = self._truth
        for holder in self._holders:
            self._unspent.update(holder.asked)
            holder.asked.clear()
        made = Counter(
            table=len(truth.tables),
            sheet=len(truth.sheets),
            deck=len(truth.decks),
            move=sum(map(_moves_by_people, truth.tables.values())),
        )
        self._unspent.subtract(made - self._made)
        self._made = made
        for thing in -self._unspent:
            latest = [(t.code, t.previous) for t in truth.tables.values()][-3:]
            raise Finding(
                Kind.TWICE,
                f"a {thing} more than was asked for; the last tables, each "
                f"with the game whose rematch it is, are {latest}",
            )

    def _check_players(self):
        stays = [holder.stay for holder in self._holders]
        playing = {player for player, _, _ in self._truth.records}
        for player, name in self._truth.players.items():
            person = person_called(name)
            if player not in self._born:
                if (name, stays) in self._born.values():
                    raise Finding(Kind.TWICE, f"two players called {name}")
                self._born[player] = (name, stays)
            elif self._people[player] != person and player in playing:
                owner = self._people[player]
                raise Finding(Kind.RESULT, f"{name} took over from {owner}")
            self._people[player] = person

    def _check_seats(self):
        tables = self._truth.tables
        for table in tables.values():
            for seat in table.seats:
                if re.fullmatch(rf"({PEOPLE}) \W?\d\W?", seat.name or ""):
                    raise Finding(Kind.TWICE, f"a seat for {seat.name}")
        for player, code, seat in self._truth.records:
            if code in tables and seat < len(tables[code].seats):
                sitter = person_called(tables[code].seats[seat].name)
                owner = self._people.get(player)
                if sitter and owner and sitter != owner:
                    raise Finding(Kind.RESULT, f"{sitter}'s game is {owner}'s")


def _moves_by_people(table):
    history = table.game.history if table.game else ()
    return sum(
        not table.seats[step.seat].bot and step.seat not in table.resigned
        for step in history
    )
