"""Mine Qwirkle's puzzles from games between bots, and write their file.

The games are seeded, so the same engine writes the same file.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import count

from parlour import qwirkle
from parlour.core import files
from parlour.core.spec import NUMBERED_LEVELS
from parlour.qwirkle import View
from parlour.qwirkle.bots.levels import coach
from parlour.qwirkle.notation import Move, Place
from parlour.review.qwirkle.outcome import Outcome
from parlour.review.qwirkle.puzzles.kinds import open_qwirkles
from parlour.review.qwirkle.puzzles.shipped import FILE, ShippedPuzzle

WANTED = {"qwirkle": 90, "top_score": 90, "safe": 60, "ending": 80}
# Each kind has games of its own, so changing one leaves the others alone.
SEEDS_A_KIND = 100_000
# So that the easy ones, which are common, do not crowd out the rest.
MOST_A_LEVEL = 30
HARDEST_CAPPED_LEVEL = 10
# Weak levels overlook so much that their puzzles need a search of their own.
BEGINNER_LEVELS = NUMBERED_LEVELS[:5]
BEGINNER_GAMES = 300
MOST_A_BEGINNER_LEVEL = 15
BEGINNER_TILES_DOWN = range(3, 20)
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


def qwirkle_answers(view: View) -> list[Move]:
    """Return the moves that make a Qwirkle."""
    return [move for move in view.legal_moves() if Outcome(view, move).qwirkles]


def top_score_answers(view: View) -> list[Move]:
    """Return the highest scores, if they stand out and make no Qwirkle."""
    points = {move: view.points(move) for move in view.legal_moves()}
    top, *lower = sorted(set(points.values()), reverse=True)
    best = [move for move in points if points[move] == top]
    if not lower or top - lower[0] < CLEAR_POINTS or qwirkle_answers(view):
        return []
    return best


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


def suits(kind: str, view: View) -> bool:
    """Say whether a position could be a puzzle of this kind."""
    if kind != "ending":
        return len(view.board) in TILES_DOWN
    is_small = all(size in TILES_IN_AN_ENDING for size in view.hand_sizes)
    return is_small and not view.bag_size


def weakest_level(
    view: View, answers: list[Move], levels: Sequence[str] = NUMBERED_LEVELS
) -> int | None:
    """Return the first level that solves a puzzle, if any does."""
    for level in levels:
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


def mine_for_beginners() -> Iterator[ShippedPuzzle]:
    """Yield top scores on small boards, which the weak levels solve."""
    levels, first = Counter(), len(WANTED) * SEEDS_A_KIND
    for seed in range(first, first + BEGINNER_GAMES):
        for text in positions(seed):
            view = qwirkle.position(text)
            if len(view.board) >= BEGINNER_TILES_DOWN.stop:
                break
            is_small = len(view.board) in BEGINNER_TILES_DOWN
            answers = top_score_answers(view) if is_small else []
            if not 0 < len(answers) <= MOST_ANSWERS:
                continue
            level = weakest_level(view, answers, BEGINNER_LEVELS)
            if level and levels[level] < MOST_A_BEGINNER_LEVEL:
                levels[level] += 1
                yield puzzle_of("top_score", level, text, answers)
                print(f"beginners: {levels.total()}", end="\r", flush=True)
                break
    print(f"beginners, by level: {dict(sorted(levels.items()))}", flush=True)


def mine(kind: str) -> Iterator[ShippedPuzzle]:
    """Yield the puzzles of one kind, each from a game of its own."""
    levels, seeds = Counter(), count([*WANTED].index(kind) * SEEDS_A_KIND)
    while levels.total() < WANTED[kind]:
        for text in positions(next(seeds)):
            view = qwirkle.position(text)
            answers = FINDERS[kind](view) if suits(kind, view) else []
            if not 0 < len(answers) <= MOST_ANSWERS:
                continue
            level = weakest_level(view, answers)
            if level is None:
                continue
            if level > HARDEST_CAPPED_LEVEL or levels[level] < MOST_A_LEVEL:
                levels[level] += 1
                yield puzzle_of(kind, level, text, answers)
                print(f"{kind}: {levels.total()}", end="\r", flush=True)
                break
    print(f"{kind}, by level: {dict(sorted(levels.items()))}", flush=True)


def main() -> None:
    """Write the file."""
    puzzles = [puzzle for kind in WANTED for puzzle in mine(kind)]
    puzzles += mine_for_beginners()
    lines = (f"{json.dumps(asdict(puzzle))}\n" for puzzle in puzzles)
    files.write_text(FILE, "".join(lines))
    print(f"Wrote {len(puzzles)} puzzles.")


if __name__ == "__main__":
    main()
