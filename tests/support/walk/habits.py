"""How people use a screen: by its labels, honestly, and with mishaps."""

import re
from contextlib import suppress

from tests.support.walk.checks import Kind
from tests.support.walk.device import Astray
from tests.support.walk.people import ANN, PEOPLE, person_called

_MISHAP_SHARE = 0.15
_MOST_TRIES = 4
_PAUSE_SECONDS = 0.3
# These would end a person's part in the walk, or make seats that are nobody's.
_NEVER = re.compile(r"Forget$|Remove$|Teams on a projector$")
_TYPED = ("text", "textarea", "number")
_JOTTINGS = ("7", "cat\tkissa\nsun\taurinko", "<b>", "R1 R2", " ")


def is_honest(device, control):
    """Say whether the person who holds a device could truly press this."""
    if asked := re.match(f"Was that you, ({PEOPLE})", control.dialog):
        return not control.label.startswith("No" if asked[1] == ANN else "Yes")
    if control.label.startswith("I am"):
        # A seat's link is opened only by the person whom it names.
        is_by_link = device.sight.heading.startswith("Whose seat")
        return not is_by_link and device.holder.person in control.label
    return not _NEVER.match(control.label)


def find(device, label, mark=None):
    """Return a control, after dealing with any dialog that is in its way."""
    for _ in range(_MOST_TRIES):
        device.wait(
            lambda: device.ready(label, mark) or _is_hidden(device, label)
        )
        if found := device.ready(label, mark):
            return found[0]
        if device.dialog:
            answer(device)
        elif again := device.ready("Try again"):
            device.network.restore()
            device.touch(again[0])
        else:
            break
    raise Astray(f"no {label!r}")


def _is_hidden(device, label):
    return device.dialog and not device.showing(label)


def answer(device):
    """Agree to a question, and close any other dialog."""
    device.wait(lambda: all(each.is_ready for each in device.controls), 1)
    buttons = [
        control
        for control in device.ready()
        if control.dialog and is_honest(device, control)
    ]
    closing = [control for control in buttons if control.label == "Close"]
    if device.dialog.endswith("?") and buttons:
        device.touch(buttons[-1])
        device.rest()
    elif closing:
        device.touch(closing[0])


def press(device, label, mark=None, twice=None):
    """Press a control, perhaps just as the network fails."""
    find(device, label, mark)
    if device.random.random() < _MISHAP_SHARE:
        device.random.choice([device.turn, device.cut, device.lose_answer])()
    for _ in range(_MOST_TRIES):
        control, before = find(device, label, mark), len(device.pressed)
        device.touch(control, twice)
        # On a busy machine, the click comes well after the finger has lifted.
        if device.wait(lambda n=before: device.pressed[n:], _PAUSE_SECONDS):
            return
    raise Astray(f"{label!r} takes no press")


def submit(device, label, is_done=None):
    """Press a button that asks the server, and again if nothing comes of it."""

    def has_gone():
        return not device.dialog and not device.showing(label)

    def is_asked():
        return device.dialog.endswith("?") and device.dialog != own_dialog

    is_done = is_done or has_gone
    own_dialog = find(device, label).dialog
    if device.random.random() < _MISHAP_SHARE:
        device.lose_answer()
    for _ in range(_MOST_TRIES):
        try:
            press(device, label)
        except Astray:
            # On a slow device, the last press may have worked meanwhile.
            if is_done():
                return
            raise
        device.wait(lambda: is_done() or is_asked(), 1.5)
        if is_asked() and not is_done():
            answer(device)
            device.wait(is_done, 1.5)
        if is_done():
            return
    raise Astray(f"nothing came of {label!r}")


def fill(device, label, text):
    device.enter(find(device, label), text)


def go_home(device):
    if device.sight.address or device.dialog:
        device.open("")
    find(device, "Play the computer")


def follow(device, label, address):
    """Take a link from the home page, or else a bookmark."""
    go_home(device)
    if device.wait(lambda: device.ready(label), 1):
        press(device, label)
    else:
        device.open(address)
    device.wait(lambda: not device.ready("Play the computer"))


def become(device, person):
    """Take a device, and tell it who is playing."""
    holder = device.holder
    if holder.may_be == {person}:
        return
    if len(holder.may_be) > 1:
        # A name was typed, and the home page says what came of that.
        device.rest()
        go_home(device)
        device.rest()
        holder.passes_to(device.sight.playing or ANN)
        if holder.person == person:
            return
    follow(device, "Playing as|Your name|Who is playing", "players")
    find(device, "Add someone else|Your name")
    device.wait(lambda: all(each.is_ready for each in device.controls), 1)
    known = f"Play as ({person}{'|Unnamed' * (person == ANN)})"
    if device.ready(known):
        press(device, known)
    else:
        name_oneself(device, person)
    find(device, "Play the computer")
    if holder.may_be != {person}:
        raise Astray(f"{person} is not playing")


def name_oneself(device, person):
    """Give a name on the screen of players."""
    if device.ready("Your name"):
        fill(device, "Your name", person)
        submit(device, "Save$")
    else:
        press(device, "Add someone else")
        fill(device, "Their name", person)
        submit(device, "Add$")


def keeps(device, what, read, upset):
    """Check that `read()` gives the same after `upset()` as before."""
    # A screen that is still coming shows nothing yet.
    before = device.wait(read)
    if not before:
        raise Astray(f"{what} does not show")
    upset()
    words = f"{what} was {before!r}"
    device.insist(lambda: read() == before, Kind.LOST, words)


def step_away(device):
    """Reload, turn the screen, or leave it and come back."""

    def leave():
        address = device.sight.address
        device.open("")
        device.wait(lambda: device.ready("Play the computer"), 0.5)
        device.network.restore()
        device.open(address)

    device.random.choice([device.reload, device.turn, leave])()


def wander(device, steps):
    """Do anything at all."""
    upsets = [device.go_back, device.reload, device.turn, device.cut]
    for _ in range(steps):
        device.wait(lambda: device.ready("(?!Home$|Back$)"), 1)
        controls = [each for each in device.ready() if is_honest(device, each)]
        if not controls or device.random.random() < 2 * _MISHAP_SHARE:
            device.random.choice([*upsets, device.lose_answer])()
            continue
        # Else a board's many spots would crowd out its few buttons.
        marks = device.random.choice(sorted({str(c.marks) for c in controls}))
        alike = [control for control in controls if str(control.marks) == marks]
        with suppress(Astray):
            _use(device, device.random.choice(alike))


def _use(device, control):
    if control.kind == "select-one":
        device.enter(control, None)
    elif control.kind not in _TYPED or control.label == "Link":
        device.touch(control)
    elif not re.search("name|Player", control.label):
        device.enter(control, device.random.choice(_JOTTINGS))
    elif control.label == "Your name" and not person_called(control.value):
        device.enter(control, device.holder.person)
