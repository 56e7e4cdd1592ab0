"""Errands in which something is entered: sheets, decks and positions."""

from tests.support.decks import photo
from tests.support.walk.checks import Finding, Kind
from tests.support.walk.device import Astray
from tests.support.walk.habits import (
    fill,
    find,
    follow,
    go_home,
    keeps,
    press,
    step_away,
    submit,
    wander,
)
from tests.support.walk.people import ANN, BEN, CAT
from tests.support.walk.table_errands import play_out

_WORDS = ("ant", "bee", "cow", "dog", "eel", "fox", "gnu", "hen")
_POSITION = "hand: R3 G4 B2 B2 P6 Y1\nscores: 12 9\nR1 R2 .\n.  G2 G5"
_LONG_CUT_SECONDS = 60
_TYPED_POINTS = "document.querySelector('output b')?.textContent"


def keep_score_in_points(visit):
    """Each turn that the keypad took must reach the server, and only once."""
    device, _ = visit.someone()
    code, entered = _start_sheet(device, "Points"), []

    def written():
        rows = visit.truth.sheets[code].sheet.rows
        if len(rows) > len(entered):
            raise Finding(Kind.TWICE, f"{len(rows)} turns for {entered}")
        return [str(row.entry.move) for row in rows]

    for turn in range(4):
        if turn == 2 and visit.random.random() < 0.5:
            device.cut(_LONG_CUT_SECONDS)
        device.insist(lambda: device.ready("1$"), Kind.STUCK, "a dead keypad")
        press(device, f"{visit.random.randint(1, 9)}$")
        if visit.random.random() < 0.4:
            upset = _correct_a_turn if turn == 1 else step_away
            keeps(
                device,
                "the score being typed",
                lambda: device.page.evaluate(_TYPED_POINTS),
                lambda upset=upset: upset(device),
            )
        points = device.page.evaluate(_TYPED_POINTS)
        press(device, "Enter")
        entered.append(f"score {points}")
        written()
    if visit.random.random() < 0.5:
        device.open("")
    device.rest()
    device.insist(lambda: written() == entered, Kind.LOST, f"turns {entered}")
    watcher = visit.phone if device is visit.tablet else visit.tablet
    watcher.open(f"sheet/{code}")
    wander(watcher, 3)


def keep_score_in_tiles(visit):
    device, _ = visit.someone()
    code = _start_sheet(device, "Tiles")

    def put_a_tile():
        press(device, "", "target", twice=False)
        tiles = device.wait(lambda: [c for c in device.ready() if c.tile])
        if not tiles or not device.touch(visit.random.choice(tiles), False):
            raise Astray("no tile")
        find(device, r"Score \d")

    def turns():
        return len(visit.truth.sheets[code].sheet.rows)

    def staged():
        return [control.label for control in device.showing("Take back")]

    put_a_tile()
    press(device, r"Score \d")
    device.insist(turns, Kind.LOST, "the first turn")
    device.rest()
    put_a_tile()
    for upset in visit.random.sample([step_away, _correct_a_turn], 2):
        keeps(device, "the turn", staged, lambda upset=upset: upset(device))
    press(device, r"Score \d")
    device.insist(lambda: turns() > 1, Kind.LOST, "the second turn")
    device.rest()
    if turns() > 2:
        raise Finding(Kind.TWICE, f"{turns()} turns for 2")


def _start_sheet(device, mode):
    follow(device, "Keep score", "sheet")
    press(device, mode)
    submit(device, "Start the sheet")
    if not device.wait(lambda: device.sight.address.startswith("sheet/")):
        raise Astray("no sheet")
    return device.sight.address.partition("/")[2]


def _correct_a_turn(device):
    """Begin to correct the first turn, and think better of it."""
    device.rest()
    if device.ready("Turns"):
        press(device, "Turns", twice=False)
    for label in ("Turn 1,", "Correct it", "Cancel"):
        press(device, label, twice=False)
    if device.ready("Back to the board"):
        press(device, "Back to the board", twice=False)


def set_a_deck_for_a_pupil(visit):
    device, teacher = _make_a_deck(visit)
    submit(device, "Get a link")
    link = find(device, "Link").value.partition("#")[2]
    pupil = visit.random.choice([p for p in (ANN, BEN, CAT) if p != teacher])
    _play_for_class(visit, pupil, link)


def play_one_s_own_deck(visit):
    device, _ = _make_a_deck(visit)
    submit(device, "Play$|Play alone")
    play_out(visit, device)


def _make_a_deck(visit):
    """Each row that the editor took must be in the deck."""
    device, teacher = visit.someone()
    words = visit.random.sample(_WORDS, 5)

    def rows():
        return [each.value for each in device.showing(r"Pair \d") if each.value]

    follow(device, "Make a deck|Decks", "decks")
    if device.sight.address != "decks/new":
        press(device, "Make a deck|Go on with")
    fill(device, "Title", "Animals")
    fill(device, "Type or paste", "{}\t{}\n{}\t{}".format(*words))
    submit(device, "Add 2 pairs")
    device.insist(lambda: words[0] in rows(), Kind.LOST, "the pasted list")
    keeps(device, "the deck", rows, lambda: step_away(device))
    if visit.random.random() < 0.5:
        _add_a_photo(device, words[-1])
    entered, before = rows(), set(visit.truth.decks)
    submit(device, "Save the deck")
    # The button loses its label as soon as the save begins.
    device.wait(lambda: visit.truth.decks.keys() - before)
    saved = " ".join(
        data
        for deck, (_, data) in visit.truth.decks.items()
        if deck not in before
    )
    if lost := [
        word for word in entered if word in words and word not in saved
    ]:
        raise Finding(Kind.LOST, f"the deck lacks {lost}")
    return device, teacher


def _add_a_photo(device, description):
    """Step away while the photo is on its way."""
    file = {"name": "1.jpg", "mimeType": "image/jpeg", "buffer": photo()}
    device.rest()
    device.page.locator("input[name=photos]").set_input_files(file)
    device.visit.step(device, "adds a photo")
    device.open("decks")
    device.open("decks/new")
    label = ".*describe the photo"
    device.insist(lambda: device.ready(label), Kind.LOST, "the photo")
    fill(device, label, description)


def _play_for_class(visit, pupil, link):
    device = visit.device_of(pupil)
    go_home(device)
    device.open(link)
    fill(device, "Your name", pupil)
    submit(device, "Play$")
    play_out(visit, device)


def analyse(visit):
    device, _ = visit.someone()
    follow(device, "Analyse", "analyse")
    press(device, "Type or paste a position")
    fill(device, "The position", _POSITION)
    submit(device, "Show it")

    def hand():
        return [control.label for control in device.showing("Hand:")]

    if device.wait(hand):
        keeps(device, "the hand", hand, lambda: step_away(device))


def try_a_puzzle(visit):
    device, _ = visit.someone()
    label, address = visit.random.choice(
        [("Today.s puzzle", "puzzle/today"), ("Puzzles|One for me", "puzzle")]
    )
    follow(device, label, address)
    find(device, "Show the answer")
    for mark in ("slot", "target"):
        if device.wait(lambda mark=mark: device.ready(mark=mark), 1):
            device.touch(visit.random.choice(device.ready(mark=mark)), False)
    is_placed = device.wait(lambda: device.ready("Play for"), 1)
    press(device, "Play for" if is_placed else "Show the answer")


def look_around(visit):
    device, _ = visit.someone()
    device.open(visit.random.choice(["", "games", "players", "decks"]))
    wander(device, 8)
