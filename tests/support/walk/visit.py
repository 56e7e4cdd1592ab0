"""One visit to the page by three people, from new devices to its last step."""

import math
import random
import re
import time
from contextlib import ExitStack, closing, suppress

from tests.support.walk import entry_errands, table_errands
from tests.support.walk.checks import Accounts, Finding, Kind
from tests.support.walk.device import Astray, Device
from tests.support.walk.habits import become, find, follow, name_oneself, wander
from tests.support.walk.people import ANN, BEN, CAT
from tests.support.walk.truth import Truth

ERRANDS = (
    table_errands.play_the_computer,
    table_errands.pass_and_play,
    table_errands.pass_and_play,
    table_errands.play_apart,
    table_errands.take_turns_at_the_tablet,
    table_errands.type_a_name_to_join,
    table_errands.move_a_seat,
    table_errands.leave_from_the_home_page,
    table_errands.take_the_lesson,
    entry_errands.keep_score_in_points,
    entry_errands.keep_score_in_tiles,
    entry_errands.set_a_deck_for_a_pupil,
    entry_errands.analyse,
    entry_errands.try_a_puzzle,
    entry_errands.look_around,
)
_ROUND_TRIP_MS = (100, 200)
_PATIENCE_SECONDS = 30
_STEPS_TOLD = 25
_STEPS_AFTER_AN_ERRAND = 3
_STILL_COMING = re.compile("$|Loading|Finding")


class _Over(Exception):
    """The visit has had all its steps."""


class Visit(ExitStack):
    """Ann and Ben share a tablet, and Cat has a phone."""

    has_server = True
    errands = ERRANDS

    def __init__(self, devices, server, seed):
        super().__init__()
        self.seed, self.patience = seed, _PATIENCE_SECONDS
        self.random = random.Random(seed)
        self.trail, self.screens, self.steps = [], set(), 0
        self._last_step, self._deadline, self._latest = None, math.inf, None
        self._equip(devices, server)
        self._devices = dict.fromkeys([self.tablet, self.phone])
        holders = [device.holder for device in self._devices]
        self._accounts = Accounts(self.truth, holders)

    def _equip(self, devices, server):
        self.truth = self.enter_context(closing(Truth(server.folder)))
        self.tablet, self.phone = (
            self.enter_context(closing(Device(self, devices, name, person)))
            for name, person in (("tablet", ANN), ("phone", CAT))
        )

    def walk(self, steps, pictures, deadline=math.inf):
        """Take so many steps. A Finding says how it came, and leaves a PNG."""
        self._last_step, self._deadline = steps, deadline
        try:
            with suppress(_Over):
                self._begin()
                while True:
                    count = len(self.errands)
                    for errand in self.random.sample(self.errands, count):
                        self._run(errand)
        except Finding as finding:
            picture = pictures / f"walk-{self.seed}.png"
            (self._latest or self.tablet).page.screenshot(path=picture)
            finding.add_note(f"Seed {self.seed}, step {self.steps}: {picture}")
            finding.add_note("\n".join(self.trail[-_STEPS_TOLD:]))
            raise

    def device_of(self, person):
        return self.phone if person == CAT else self.tablet

    def someone(self):
        """Return a device, and the person who has just taken it."""
        person = self.random.choice([ANN, BEN, CAT])
        become(self.device_of(person), person)
        return self.device_of(person), person

    def step(self, device, words):
        """Count a step that was just taken, and check what has come of it."""
        self.steps += 1
        self._latest = device
        self.trail.append(
            f"{self.steps:4} {device.name} #{device.sight.address}: "
            f"{device.holder.unveiled or device.holder.person} {words}"
        )
        self.check()
        if self.steps == self._last_step or time.monotonic() > self._deadline:
            raise _Over

    def check(self):
        """Raise a Finding if either device, or the store, shows a fault."""
        for device in self._devices:
            device.insist(device.ready, Kind.STUCK, "nothing can be pressed")
        self._accounts.check()

    def note_screen(self, device, sight):
        """Count a kind of screen as reached."""
        name = sight.address.partition("/")[0] or "home"
        if table := self.truth.tables.get(name):
            name = f"{table.setup.game} {table.status}"
        self.screens.add("curtain" if sight.curtain else name)

    def _begin(self):
        """Slow the networks down, and have Cat name herself."""
        for device in self._devices:
            device.network.round_trip_ms = self.random.randint(*_ROUND_TRIP_MS)
        while CAT not in self.truth.players.values():
            with suppress(Astray):
                follow(self.phone, "Your name", "players")
                find(self.phone, "Add someone else|Your name")
                name_oneself(self.phone, CAT)

    def _run(self, errand):
        self.trail.append(f"     {errand.__name__}")
        try:
            errand(self)
        except Astray as reason:
            self.trail.append(f"     gives up: {reason}")
        wander(self._latest, _STEPS_AFTER_AN_ERRAND)
        for device in self._devices:
            device.rest()
            device.insist(
                lambda device=device: (
                    device.ready("Try again")
                    or not _STILL_COMING.match(device.sight.heading)
                ),
                Kind.STUCK,
                f"the {device.name}'s screen never comes",
            )
        self.check()
        self._accounts.forget_wishes()
