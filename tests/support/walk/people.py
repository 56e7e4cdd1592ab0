"""Who holds a device, as far as their own deliberate presses have said."""

import re
from collections import Counter

ANN, BEN, CAT = "Ann", "Ben", "Cat"
PEOPLE = f"{ANN}|{BEN}|{CAT}"
# Only Ann ever plays without a name.
UNNAMED = "You"
TABLE_ADDRESS = re.compile(r"[0-9A-Z]{8}$")
_SWITCH = re.compile(rf"(?:Play as|Switch to) ({PEOPLE}|Unnamed)")
_LAST_STEP = re.compile(r"Step (\d+) of \1$")
# The presses that ask for one of something.
_ASKS_FOR = {
    "table": re.compile(
        "Play the computer|Open the table|Start the game|Rematch|Play again"
        r"|Play$|Play on|(Play|Try|Stay at) level"
    ),
    "sheet": re.compile("Start the sheet|New game"),
    "deck": re.compile("Save the deck|Save as new"),
    "move": re.compile(r"Play for|Play$|Swap \d|Swap tiles|.*\b[Pp]ass|Card "),
}


def person_called(name):
    """Return whom a player's or a seat's name means, or None."""
    found = re.match(PEOPLE, name or "")
    return ANN if name in (UNNAMED, "Unnamed") else found and found[0]


class Holder:
    """What the people at one device have told it."""

    def __init__(self, person):
        # Until the page shows that it has heard a new name, either may play.
        self.person, self.may_be = person, {person}
        # A stay lasts until the address changes.
        self.address, self.stay = "", 0
        self._is_at_last_step = False
        # Whether this stay has had a curtain, and who last drew it back.
        self.is_passed, self.unveiled = False, None
        self.asked = Counter()
        self._asked_in_stay = set()

    def sees(self, sight):
        """Follow a change on the screen."""
        if sight.address != self.address:
            self.address, self.stay = sight.address, self.stay + 1
            self.is_passed, self.unveiled = False, None
            self._asked_in_stay.clear()
        self._is_at_last_step = bool(_LAST_STEP.search(sight.heading))
        if sight.curtain:
            self.is_passed = True
            if self.unveiled != _behind(sight.curtain):
                self.unveiled = None
        if sight.playing == self.person:
            self.may_be = {self.person}

    def reloads(self):
        """Count what is asked for after a reload as a new wish."""
        self._asked_in_stay.clear()
        self.stay += 1

    def passes_to(self, person):
        """Note that the page knows for certain who is playing."""
        self.person, self.may_be = person, {person}
        self.is_passed, self.unveiled = False, None

    def presses(self, control):
        """Follow a press that was meant."""
        if control.curtain:
            self.unveiled = _behind(control.curtain)
        elif switch := _SWITCH.match(control.label):
            self.passes_to(person_called(switch[1]))
        elif named := _name_given(control):
            self.person = named
            self.may_be.add(named)
        self._count_wishes(control)

    def _count_wishes(self, control):
        # To press again where nothing has come of it is to ask for the same.
        label = control.label
        if self._is_at_last_step and label == "Skip this step":
            label = "Play the computer"
        wish = (control.section, label, str(control.fields))
        for thing, labels in _ASKS_FOR.items():
            is_new = thing == "move" or wish not in self._asked_in_stay
            self.asked[thing] += bool(is_new and labels.match(label))
        self._asked_in_stay.add(wish)


def _behind(curtain):
    found = re.search(PEOPLE, curtain)
    return found[0] if found else ANN


def _name_given(control):
    field = "Their name" if control.label == "Add" else "Your name"
    is_sent = control.kind == "submit"
    return is_sent and person_called(control.fields.get(field))
