"""Every shipped puzzle accepts just the moves that do what its task says."""

from parlour.arena.workers import mapper
from parlour.review.qwirkle.puzzles.shipped import shipped
from tests.support.faults.puzzle_answers import answers


def main() -> None:
    """Check them all."""
    with mapper() as each:
        for puzzle, found in zip(
            shipped(), each(answers, shipped()), strict=True
        ):
            assert found == set(puzzle.answers), puzzle
    print(f"The answers of all {len(shipped())} puzzles hold.")


if __name__ == "__main__":
    main()
