"""Every shipped puzzle accepts just its answers, and gives none away."""

from parlour.arena.workers import mapper
from parlour.review.qwirkle.puzzles.shipped import shipped
from tests.support.faults.puzzle_answers import answers, spoilers, wrong_tries

# Of each puzzle's wrong tries, those that score the most.
TRIES = 12


def check(puzzle) -> int:
    """Check one puzzle, and return how many wrong tries that took."""
    assert answers(puzzle) == set(puzzle.answers), puzzle
    tries = wrong_tries(puzzle)[-TRIES:]
    for move in tries:
        assert not spoilers(puzzle, move), (puzzle, move)
    return len(tries)


def main() -> None:
    """Check them all."""
    with mapper() as each:
        tries = sum(each(check, shipped()))
    print(f"The answers of all {len(shipped())} puzzles hold.")
    print(f"None of {tries} wrong tries was shown one.")


if __name__ == "__main__":
    main()
