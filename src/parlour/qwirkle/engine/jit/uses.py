"""The parts of the engine that are compiled apart, to keep each wait short."""

from enum import StrEnum


class Use(StrEnum):
    """A part of the engine that is compiled as one."""

    # Hints and reviews use this part too.
    EXPERT = "expert"
    HARD = "hard"
    MATCHES = "matches"
    SIMULATOR = "simulator"
    TRAINING = "training"


# All that levels, hints and reviews need, with the most wanted first.
PLAYING_USES = (Use.EXPERT, Use.HARD)
