"""Mine Qwirkle's puzzles from games between bots, and add them to their file.

It only adds, since a puzzle's id is in users' links and stores. The games are
seeded, so the same engine adds the same puzzles.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import count
from typing import NamedTuple

from parlour import qwirkle
from parlour.core import files
from parlour.core.spec import NUMBERED_LEVELS
from parlour.qwirkle import View
from parlour.qwirkle.bots.levels import coach
from parlour.qwirkle.notation import Move, Place, tiles_of
from parlour.review.qwirkle.outcome import Outcome
from parlour.review.qwirkle.puzzles.kinds import open_qwirkles
from parlour.review.qwirkle.puzzles.shipped import FILE, ShippedPuzzle, shipped

# How many of each kind GRADED_LEVELS have between them.
WANTED = {"qwirkle": 90, "top_score": 90, "safe": 60, "ending": 80}
# Each kind has games of its own, so changing one leaves the others alone.
SEEDS_A_KIND = 100_000
# So that the easy ones, which are common, do not crowd out the rest.
MOST_A_LEVEL = 30
HARDEST_CAPPED_LEVEL = 10
ROLLOUTS = 2_000
# A level solves a puzzle if it does so in half of this many tries.
TRIES = 10
# Few enough for a phone, and enough to hide an answer in.
TILES_DOWN = range(8, 56)
MOST_ANSWERS = 6
TILES_IN_AN_ENDING = range(2, 5)
# By how much the top score stands out, and a safe move gains on a greedy one.
CLEAR_POINTS = 2
LIKELY = 0.25
PLAYERS = ("8", "9")


class Rung(NamedTuple):
    """The hardest that a puzzle of one of the beginners' levels may be."""

    most_down: int
    most_in_an_answer: int
    most_points: int
    # How often the first of GRADED_LEVELS must find a top score.
    least_share: float

    def fits(self, view: View, answers: list[Move]) -> bool:
        """Say whether a top score is small enough."""
        shortest = min(len(tiles_of(move)) for move in answers)
        return (
            len(view.board) <= self.most_down
            and shortest <= self.most_in_an_answer
            and view.points(answers[0]) <= self.most_points
        )


# The bots below level 6 play almost the first move that they see, so they
# solve a puzzle only by luck, and cannot grade one. These levels go by a
# puzzle's size instead, and by how often level 6 solves it.
RUNGS = {
    1: Rung(7, 1, 4, 0.66),
    2: Rung(10, 1, 4, 0.60),
    3: Rung(13, 2, 4, 0.56),
    4: Rung(16, 2, 5, 0.53),
    5: Rung(19, 2, 6, 0.50),
}
GRADED_LEVELS = NUMBERED_LEVELS[len(RUNGS) :]
WANTED_A_RUNG = {"top_score": 16, "qwirkle": 8}
BEGINNER_TRIES = 200
FEWEST_DOWN = 3


def is_fair(view: View, answers: list[Move]) -> bool:
    """Say whether the answers are few, and half the placements are wrong."""
    if not 0 < len(answers) <= MOST_ANSWERS:
        return False
    placements = [m for m in view.legal_moves() if isinstance(m, Place)]
    return 2 * len(answers) <= len(placements)


def qwirkle_answers(view: View) -> list[Move]:
    """Return the moves that make a Qwirkle."""
    return [move for move in view.legal_moves() if Outcome(view, move).qwirkles]


def highest_scores(view: View) -> list[Move]:
    """Return the moves that score the most."""
    points = {move: view.points(move) for move in view.legal_moves()}
    top = max(points.values())
    return [move for move in points if points[move] == top]


def top_score_answers(view: View) -> list[Move]:
    """Return the highest scores, if they stand out and make no Qwirkle."""
    scores = set(map(view.points, view.legal_moves()))
    top, *lower = sorted(scores, reverse=True)
    if not lower or top - lower[0] < CLEAR_POINTS or qwirkle_answers(view):
        return []
    return highest_scores(view)


def safe_answers(view: View) -> list[Move]:
    """Return the best safe scores, if the expert says that greed loses."""
    moves = sorted(view.legal_moves(), key=view.points, reverse=True)
    greedy = Outcome(view, moves[0])
    if greedy.qwirkles or sum(open_qwirkles(greedy).values()) < LIKELY:
        return []
    # The expert is slow, and seldom gives up points that `hard` would take.
    careful = Outcome(view, qwirkle.bot("hard", seed=0).choose(view))
    if careful.points == greedy.points or open_qwirkles(careful):
        return []
    options = coach(ROLLOUTS).rank(view, greedy.move)
    best, own = options[0], next(o for o in options if o.move == greedy.move)
    is_clear = best.margin - own.margin >= CLEAR_POINTS
    if not is_clear or not 0 < best.points < own.points:
        return []
    safe = [
        move
        for move in moves
        if view.points(move) >= best.points
        and not open_qwirkles(Outcome(view, move))
    ]
    return safe if best.move in safe else []


def ending_answers(view: View) -> list[Move]:
    """Return the winning moves, if the search solves every move."""
    moves, winning = view.legal_moves(), []
    if coach(ROLLOUTS).rank(view)[0].margin <= 0:
        return []
    for move in sorted(moves, key=view.points, reverse=True):
        options = coach(ROLLOUTS).rank(view, move)
        own = next(option for option in options if option.move == move)
        if own.margin > 0:
            winning.append(move)
        is_plain = own.margin > 0 and Outcome(view, move).goes_out
        if own.noise or is_plain or len(winning) > MOST_ANSWERS:
            return []
    # A lucky guess must be rare.
    return winning if 4 * len(winning) <= len(moves) else []


FINDERS = {
    "qwirkle": qwirkle_answers,
    "top_score": top_score_answers,
    "safe": safe_answers,
    "ending": ending_answers,
}
BEGINNER_FINDERS = {"top_score": highest_scores, "qwirkle": qwirkle_answers}


def suits(kind: str, view: View) -> bool:
    """Say whether a position could be a puzzle of this kind."""
    if kind != "ending":
        return len(view.board) in TILES_DOWN
    is_small = all(size in TILES_IN_AN_ENDING for size in view.hand_sizes)
    return is_small and not view.bag_size


def weakest_level(view: View, answers: list[Move]) -> int | None:
    """Return the first of GRADED_LEVELS that solves a puzzle, if any does."""
    for level in GRADED_LEVELS:
        bots = (
            qwirkle.bot(level, seed=n, rollouts=ROLLOUTS) for n in range(TRIES)
        )
        if 2 * sum(bot.choose(view) in answers for bot in bots) >= TRIES:
            return int(level)
    return None


def positions(seed: int) -> Iterator[str]:
    """Yield each position of one game, as its mover would type it."""
    game = qwirkle.new_game(PLAYERS, seed=seed)
    bots = [qwirkle.bot(level, seed=seed) for level in PLAYERS]
    while not game.is_over:
        view, other = game.view(game.turn), 1 - game.turn
        # A typed position cannot say that the last turn placed nothing.
        if game.history and isinstance(game.history[-1].move, Place):
            yield (
                f"hand: {' '.join(map(str, view.hand))}\n"
                f"scores: {view.scores[game.turn]} {view.scores[other]}\n"
                f"board: {' '.join(view.board.codes())}"
            )
        game = game.play(bots[game.turn].choose(view))


def puzzle_of(
    kind: str, level: int, text: str, answers: list[Move]
) -> ShippedPuzzle:
    """Return a puzzle whose best-scoring answer comes first."""
    view = qwirkle.position(text)
    ranked = sorted(answers, key=lambda move: (-view.points(move), str(move)))
    return ShippedPuzzle(kind, level, text, [*map(str, ranked)])


def beginner_level(kind: str, view: View, answers: list[Move]) -> int | None:
    """Return the first of RUNGS that a puzzle is easy enough for, if any."""
    if kind == "qwirkle":
        # The bots overlook long lines, which are the ones that people see.
        is_one_tile = any(len(tiles_of(move)) == 1 for move in answers)
        fitting = (n for n in RUNGS if len(view.board) <= RUNGS[n].most_down)
        return next(fitting, None) if is_one_tile else None
    levels = [n for n in RUNGS if RUNGS[n].fits(view, answers)]
    misses = 0
    for seed in range(BEGINNER_TRIES):
        if not levels:
            break
        bot = qwirkle.bot(GRADED_LEVELS[0], seed=seed)
        misses += bot.choose(view) not in answers
        share = 1 - misses / BEGINNER_TRIES
        levels = [n for n in levels if share >= RUNGS[n].least_share]
    return min(levels, default=None)


def mine_for_beginners(
    kind: str, kept: Sequence[ShippedPuzzle]
) -> Iterator[ShippedPuzzle]:
    """Yield what RUNGS lack of one kind, at most one puzzle from a game."""
    known = {puzzle.position for puzzle in kept}
    wanted = Counter(dict.fromkeys(RUNGS, WANTED_A_RUNG[kind]))
    wanted -= Counter(puzzle.level for puzzle in kept if puzzle.kind == kind)
    stream = len(WANTED) + [*WANTED_A_RUNG].index(kind)
    seeds = count(stream * SEEDS_A_KIND)
    while wanted:
        hardest = RUNGS[max(wanted)]
        for text in positions(next(seeds)):
            view = qwirkle.position(text)
            if len(view.board) > hardest.most_down:
                break
            if len(view.board) < FEWEST_DOWN or text in known:
                continue
            answers = BEGINNER_FINDERS[kind](view)
            if not is_fair(view, answers):
                continue
            if (level := beginner_level(kind, view, answers)) in wanted:
                wanted -= Counter([level])
                yield puzzle_of(kind, level, text, answers)
                break


def mine(kind: str, kept: Sequence[ShippedPuzzle]) -> Iterator[ShippedPuzzle]:
    """Yield what GRADED_LEVELS lack of one kind, at most one from a game."""
    known = {puzzle.position for puzzle in kept}
    levels = Counter(
        puzzle.level
        for puzzle in kept
        if puzzle.kind == kind and str(puzzle.level) in GRADED_LEVELS
    )
    seeds = count([*WANTED].index(kind) * SEEDS_A_KIND)
    while levels.total() < WANTED[kind]:
        for text in positions(next(seeds)):
            if text in known:
                break
            view = qwirkle.position(text)
            answers = FINDERS[kind](view) if suits(kind, view) else []
            if not is_fair(view, answers):
                continue
            level = weakest_level(view, answers)
            if level is None:
                continue
            if level > HARDEST_CAPPED_LEVEL or levels[level] < MOST_A_LEVEL:
                levels[level] += 1
                yield puzzle_of(kind, level, text, answers)
                break


def main() -> None:
    """Add what is missing to the file."""
    puzzles = list(shipped())
    for miner, kinds in (mine, WANTED), (mine_for_beginners, WANTED_A_RUNG):
        for kind in kinds:
            for puzzle in miner(kind, tuple(puzzles)):
                puzzles.append(puzzle)
                print(f"{puzzle.id}: {kind}, level {puzzle.level}", flush=True)
    lines = (f"{json.dumps(asdict(puzzle))}\n" for puzzle in puzzles)
    files.write_text(FILE, "".join(lines))
    print(f"Added {len(puzzles) - len(shipped())} puzzles.")


if __name__ == "__main__":
    main()
