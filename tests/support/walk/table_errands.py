"""Errands at tables: opening, joining, playing and leaving them."""

from contextlib import suppress

from tests.support.server import next_pair
from tests.support.walk.checks import Kind
from tests.support.walk.device import Astray
from tests.support.walk.habits import (
    become,
    fill,
    find,
    follow,
    go_home,
    press,
    submit,
    wander,
)
from tests.support.walk.people import ANN, BEN, CAT, person_called

_GAMES = ("qwirkle", "qwirkle", "pairs")
_MOST_PRESSES_A_MOVE = 16
_TO_MOVE = "Show my|Play here|Switch to"
_MOVES = r"Play for|Swap \d|Yes, pass"


def play_the_computer(visit):
    device, _ = visit.someone()
    go_home(device)
    find(device, "Play the computer")
    device.touch(visit.random.choice(device.ready("Play the computer")))
    code = _arrive(device)
    _play(visit, code, turns=2)
    _end(visit, device, code)


def pass_and_play(visit):
    """Ann and Ben share the tablet, and Cat may join on her phone."""
    host, guest = visit.random.sample([ANN, BEN], 2)
    has_third = visit.has_server and visit.random.random() < 0.5
    tablet = visit.tablet
    code = _set_up(visit, host, visit.random.choice(_GAMES), 2 + has_third)
    if has_third:
        _join(visit, CAT, code)
    if visit.has_server:
        press(tablet, "Add a player on this device")
    fill(tablet, "Their name", guest)
    submit(tablet, "Take a seat")
    _play(visit, code, turns=4)
    _end(visit, tablet, code)


def play_apart(visit):
    """One at the tablet plays Cat, and the other comes upon their game."""
    player, other = visit.random.sample([ANN, BEN], 2)
    host, guest = visit.random.sample([player, CAT], 2)
    code = _set_up(visit, host, visit.random.choice(_GAMES), seats=2)
    _join(visit, guest, code)
    _play(visit, code, turns=2)
    become(visit.tablet, other)
    if visit.random.random() < 0.5:
        _enter_code(visit.tablet, code)
    else:
        for _ in range(3):
            visit.tablet.go_back()
    visit.tablet.rest()
    wander(visit.tablet, 2)
    become(visit.tablet, player)
    visit.tablet.open(code)
    _play(visit, code, turns=1)
    _end(visit, visit.tablet, code)


def take_turns_at_the_tablet(visit):
    """Ann and Ben sit at one table, each having come to it alone."""
    host, guest = visit.random.sample([ANN, BEN], 2)
    code = _set_up(visit, host, "qwirkle", seats=2)
    _join(visit, guest, code)
    _play(visit, code, turns=3)


def type_a_name_to_join(visit):
    """Whoever picks up the tablet joins Cat without switching first."""
    tablet, person = visit.tablet, visit.random.choice([ANN, BEN])
    code = _set_up(visit, CAT, "pairs", seats=2)
    tablet.open(code)
    _take_seat(tablet, person)
    _play(visit, code, turns=20)
    _after_the_game(visit, tablet)


def move_a_seat(visit):
    """The host makes a new link for a seat, and its person opens that."""
    guest = visit.random.choice([ANN, BEN])
    code = _set_up(visit, CAT, "qwirkle", seats=2)
    _join(visit, guest, code)
    host = visit.phone
    for label in ("Menu", "Seats", "Change seat 2"):
        press(host, label, twice=False)
    submit(host, "Make a new link", lambda: host.ready("Link"))
    visit.tablet.open(find(host, "Link").value.partition("#")[2])
    visit.tablet.rest()
    if visit.tablet.sight.heading.startswith("Whose seat"):
        submit(visit.tablet, "Take the seat")
    host.reload()
    _play(visit, code, turns=2)


def leave_from_the_home_page(visit):
    """The host closes a room in which a guest waits, or resigns the game."""
    host = visit.random.choice([ANN, BEN])
    seats = visit.random.choice([2, 3])
    code = _set_up(visit, host, visit.random.choice(_GAMES), seats)
    _join(visit, CAT, code)
    go_home(visit.tablet)
    submit(visit.tablet, f"Leave {code}")
    wander(visit.phone, 2)


def take_the_lesson(visit):
    device, _ = visit.someone()
    follow(device, "Learn to play", "learn/qwirkle")
    while device.wait(lambda: device.table or device.ready("Skip this step")):
        if device.table:
            break
        with suppress(Astray):
            press(device, "Skip this step")
        device.rest()
    _play(visit, _arrive(device), turns=1)


def _arrive(device):
    if table := device.wait(lambda: device.table):
        return table.code
    raise Astray("no table")


def _set_up(visit, host, game, seats):
    device = visit.device_of(host)
    become(device, host)
    device.open(f"new/{game}")
    fill(device, "Your name", host)
    for _ in range(seats - 2):
        press(device, "Add a seat", twice=False)
    if game == "pairs":
        press(device, "12$")
    submit(device, "Open the table")
    return _arrive(device)


def _enter_code(device, code):
    go_home(device)
    if device.random.random() < 0.5:
        device.open(code)
    else:
        fill(device, "Have a table code", code)
        submit(device, "Join$")


def _join(visit, person, code):
    device = visit.device_of(person)
    become(device, person)
    _enter_code(device, code)
    _take_seat(device, person)


def _take_seat(device, person):
    fill(device, "Your name", person)
    submit(device, "Take a seat")
    device.rest()
    seats = device.table.seats if device.table else ()
    has_seat = person in [seat.name for seat in seats]
    if has_seat and device.ready("Lost a seat"):
        words = f"{person} took a seat, and is only watching"
        device.insist(lambda: not device.ready("Lost a"), Kind.STUCK, words)


def play_out(visit, device):
    """Play the game that a device is about to show."""
    _play(visit, _arrive(device), turns=12)


def _play(visit, code, turns):
    """Have each person make their move, on their own device."""
    for _ in range(turns):
        visit.tablet.wait(lambda: not visit.truth.tables[code].bot_to_move, 20)
        table = visit.truth.tables[code]
        if table.status != "playing" or table.bot_to_move:
            return
        person = person_called(table.seats[table.game.turn].name)
        if not person:
            return
        device = visit.device_of(person)
        if device.sight.address != code:
            become(device, person)
            device.open(code)
        _move(device, person, table)
        if visit.random.random() < 0.15:
            wander(device, 2)


def _move(device, person, table):
    def has_moved():
        return device.visit.truth.tables[table.code].version > table.version

    def choices():
        if device.sight.address != table.code:
            raise Astray("the table was left")
        if device.dialog:
            return device.ready(f"{_MOVES}|Close")[-1:]
        taking_over = device.ready(
            f"{_TO_MOVE}|Try again|Watch the game|Take the seat"
        )
        return taking_over[:1] or _next_presses(device, table.game)

    for _ in range(_MOST_PRESSES_A_MOVE):
        device.wait(lambda: has_moved() or choices())
        if not has_moved() and not choices():
            # Their seat may be one that only their own player can use.
            become(device, person)
            device.open(table.code)
            words = f"{person} is to move, and cannot"
            device.insist(lambda: has_moved() or choices(), Kind.STUCK, words)
        if has_moved():
            return
        control = device.random.choice(choices())
        is_sent = "slot" not in control.marks and "target" not in control.marks
        if is_sent and device.random.random() < 0.1:
            device.random.choice([device.cut, device.lose_answer])()
        elif device.touch(control) and is_sent:
            device.wait(has_moved, 0.5)
    raise Astray(f"{person} made no move")


def _next_presses(device, game):
    """Return the controls that each bring the move nearer."""
    if game.name == "pairs":
        cards = "|".join(str(card + 1) for card in next_pair(game))
        return device.ready(f"Card ({cards}), face down(?!.*chosen)", "place")
    if not device.ready("Swap|Pass|Undo|Hint|Cancel"):
        return []
    placings = [
        [part.partition("@")[0] for part in str(move).split()[1:]]
        for move in game.legal_moves()
        if "@" in str(move)
    ]
    slots = device.ready(mark="slot")
    if not placings or device.ready("Cancel"):
        return device.ready(f"{_MOVES}|Swap tiles|Pass") or slots[:1]
    wanted = min(placings, key=len)
    staged = [slot.tile for slot in slots if "away" in slot.marks]
    if not set(staged) <= set(wanted) or len(staged) > len(wanted):
        return device.ready("Undo")
    if len(staged) == len(wanted):
        return device.ready("Play for")
    slots = [slot for slot in slots if slot.tile in set(wanted) - set(staged)]
    is_picked = any(slot.is_on for slot in slots)
    return device.ready(mark="target") if is_picked else slots


def _end(visit, device, code):
    """Resign, if the game is still on."""
    if device.table and device.table.status == "playing":
        press(device, "Menu", twice=False)
        find(device, "Resign|Decline")
        device.touch(visit.random.choice(device.ready("Resign|Decline")))
        submit(device, "Yes, ", lambda: visit.truth.tables[code].resigned)
        device.rest()
    _after_the_game(visit, device)


def _after_the_game(visit, device):
    if not device.table or device.table.status != "over":
        return
    code = device.table.code
    if visit.random.random() < 0.5:
        submit(device, "Review the game")
        device.wait(lambda: device.ready("Next turn"), 20)
    else:
        submit(device, "Rematch|Join the rematch")
        if device.wait(lambda: device.table and device.table.code != code):
            _play(visit, device.table.code, turns=1)
