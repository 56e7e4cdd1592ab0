"""Classes for tests, and the calls that a teacher and her pupils make."""

from tests.support.decks import as_player
from tests.support.server import Table


class Class:
    """A new class, as its teacher reaches it."""

    def __init__(self, server, teacher, names=("Ann", "Ben"), title="5B"):
        self.server, self.teacher = server, teacher
        body = {"title": title, "names": list(names)}
        made = as_player(server, teacher, "classes", body)
        assert made.status_code == 200, made.text
        self.id = made.json()["id"]

    def call(self, path="", body=None):
        path = f"classes/{self.id}{path}"
        return as_player(self.server, self.teacher, path, body)

    def cards(self):
        """Return each pupil's card, by name."""
        return {c["name"]: c for c in self.call("/cards").json()["cards"]}

    def tokens(self):
        """Sign every pupil in, and return their tokens by name."""
        return {
            name: sign_in(self.server, card["code"]).json()["token"]
            for name, card in self.cards().items()
        }

    def set(self, deck, **choices):
        made = self.call("/assignments", {"deck": deck, **choices})
        assert made.status_code == 200, made.text
        return made.json()["id"]

    def pupils(self):
        """Return each pupil's results, by name."""
        return {pupil["name"]: pupil for pupil in self.call().json()["pupils"]}


def sign_in(server, code):
    return as_player(server, None, "pupil/sign-in", {"code": code})


def play(server, pupil, assignment):
    return as_player(server, pupil, f"pupil/assignments/{assignment}/play", {})


def start(server, pupil, assignment):
    """Return a pupil's table for an assignment."""
    answer = play(server, pupil, assignment)
    assert answer.status_code == 200, answer.text
    return Table(server, answer.json()["code"], [pupil])


def finish(table, missing=0):
    """Play alone to the end, and return the texts of the pairs missed."""
    game = table.truth()
    places = {}
    for number, card in enumerate(game.cards):
        places.setdefault(card.face, []).append(number)
    faces = list(places)
    # The last pair is the wrong partner. Turned second, it is never missed.
    wrong = places[faces[-1]][0]
    for number, face in enumerate(faces):
        one, other = places[face]
        slips = (one, wrong, other, wrong) if number < missing else ()
        for card in (*slips, one, other):
            assert table.move(0, f"flip {card}").status_code == 200
    return [[*map(str, game.dealt.pair_of(f))] for f in faces[:missing]]
