"""What a person does in the editor of decks, and what it leads to."""

from tests.support.decks import WORDS, add_deck, as_player, photo
from tests.support.people import arrive


def editing(server, phone, owner, pairs=WORDS):
    """Open a new deck of the owner's in the editor, and return its id."""
    deck = add_deck(server, owner, pairs)
    arrive(phone, owner).open(f"decks/{deck}/edit")
    return deck


def card(person, number, side="first"):
    return person.page.get_by_label(f"Pair {number}, {side} card", exact=True)


def choose(person, field, *colours):
    files = [
        {"name": f"{c}.jpg", "mimeType": "image/jpeg", "buffer": photo(c)}
        for c in colours
    ]
    person(f"input[name={field}]").set_input_files(files)


def hold(person, path="**/api/pictures"):
    """Keep posts back, and return a function that lets them all go."""
    held = []

    def keep(route):
        # The editor reads a deck, at any moment, where it also saves it.
        if route.request.method == "POST":
            held.append(route)
        else:
            route.continue_()

    person.page.route(path, keep)

    def release():
        while not held:
            person.page.evaluate("new Promise(requestAnimationFrame)")
        person.page.route(path, lambda route: route.continue_())
        for route in held:
            route.continue_()

    return release


def save(person):
    person.use(person.button("Save the deck"))
    is_at_own_deck(person)


def is_at_own_deck(person):
    person.shows("Print the cards" if person.is_site else "For a class")


def decks_of(server, token):
    """Return each deck's pairs by its title, with photos as descriptions."""
    own = as_player(server, token, "decks").json()["own"]
    decks = [as_player(server, token, f"decks/{d['id']}").json() for d in own]
    return sorted(
        (deck["title"], [list(map(words, pair)) for pair in deck["pairs"]])
        for deck in decks
    )


def words(side):
    return side if isinstance(side, str) else f"<{side['description']}>"
