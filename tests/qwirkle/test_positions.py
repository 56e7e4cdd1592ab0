"""A position reads the same however it was typed, or names what is wrong."""

import random
from itertools import product

import pytest

from parlour import qwirkle
from parlour.qwirkle.drawing import as_text
from parlour.qwirkle.positions.draft import BadPosition
from parlour.qwirkle.positions.parser import MAX_CHARACTERS, read_draft
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.tiles import TILES
from tests.support.games import random_game
from tests.support.sheets import EXAMPLE
from tests.support.slips import LAYOUTS, SLIPS, real_views, slipped

HAND = "hand: R3 G4 B2 B2 P6 Y1\n"
HEAD = f"{HAND}scores: 12 9\n"


def test_the_rest_follows_from_what_is_typed():
    view = qwirkle.position(EXAMPLE)
    assert view.board.codes() == ["R1@0:0", "R2@0:1", "G2@1:1", "G5@1:2"]
    assert (view.rules, view.seat, view.turn) == ("official", 0, 0)
    assert (view.scores, view.hand_sizes, view.bag_size) == (
        (12, 9),
        (6, 6),
        92,
    )
    assert view.to_json()["unseen"]["B2"] == 1
    assert view.points("place R3@0:-1") == 3
    assert qwirkle.position(HAND).scores == (0, 0)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD}board: R1@0:0, R2@0:1, G2@1:1, G5@1:2",
        f"{HEAD}R1\tR2\t\n\tG2\tG5\n",
        f"{HEAD}R1,R2,\r\n,G2,G5\r\n",
        f"{HEAD}R1; R2; -\n-; G2; G5",
        f"{HEAD}R1 R2\n.. G2 G5",
        f"{HEAD}R1 R2\n   G2 G5",
        f"{HEAD}  R1   R2\n       G2   G5",
        f"{HEAD}R1  R2 \u2013\n\u2026\u00a0G2    G5",
        f"\n\nr1 r2 .\n. g2 g5\n\n# Tuesday\n{HEAD.upper()}Rules: Official",
        f"R1 R2\nscores: 12, 9\n. G2 G5\n{HAND}",
        '\ufeffsep=,\n"hand: R3, G4, B2, B2, P6, Y1",,\nscores: 12 9,,\n,,\n'
        '"R1","R2",""\n"","G2","G5"\n,,\n',
        "Hand\tR3\tG4\tB2\tB2\tP6\tY1\nScores\t12.0\t9.0\nR1\tR2\n\tG2\tG5",
        f"```text\n{EXAMPLE}\n```",
        f"{HEAD}R1R2.\n.G2G5",
        f"{HEAD}R1 R2 .,,\n. G2 G5,,",
    ],
)
def test_every_way_of_writing_it_reads_the_same(text):
    assert qwirkle.position(text) == qwirkle.position(EXAMPLE)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_printed_position_of_a_game_reads_back(rules, seats):
    for game in list(random_game("qwirkle", rules, seats, seed=1))[1:-1]:
        view = game.view(game.turn)
        if not view.board:
            continue
        scores = view.scores[view.turn :] + view.scores[: view.turn]
        sizes = view.hand_sizes[view.turn :] + view.hand_sizes[: view.turn]
        lines = [
            f"hand: {' '.join(map(str, view.hand))}",
            f"scores: {' '.join(map(str, scores))}",
            f"others: {' '.join(map(str, sizes[1:]))}",
            f"rules: {rules}",
        ]
        read = qwirkle.position("\n".join([*lines, *as_text(view.board)]))
        assert (read.board, read.unseen) == (view.board, view.unseen)
        assert (read.hand_sizes, read.bag_size) == (sizes, view.bag_size)


def test_the_other_hands_are_asked_for_only_when_they_do_not_follow():
    games = random_game("qwirkle", "official", 3, seed=1)
    views = (game.view(game.turn) for game in games)
    view = next(v for v in views if sum(v.unseen) < 12)
    text = f"hand: {' '.join(map(str, view.hand))}\n"
    text += f"board: {' '.join(view.board.codes())}\n"
    with pytest.raises(ValueError, match="others:"):
        qwirkle.position(f"{text}scores: 0 0 0")
    with pytest.raises(ValueError, match=f"must hold {sum(view.unseen)} tiles"):
        qwirkle.position(f"{text}scores: 0 0 0\nothers: 6 6")
    assert qwirkle.position(text).hand_sizes[1] == 6


@pytest.mark.parametrize(
    ("text", "words", "cell"),
    [
        (
            f"{HAND}R1 R2\n. R1 R3\n. . R1 R4\n. . . R1",
            "too many of R1: 0 in the hand and 4 on the board, at 0:0.*3:3",
            None,
        ),
        (f"{HAND}B2 B1\n. B2", "too many of B2: 2 in the hand and 2 on", None),
        ("hand: B2 B2 B2 B2", "B2 in the hand is one copy too many", None),
        (f"{HAND}R1 R2 G5 R4", r"G5 at 0:2 \(line 2\) breaks a line", (0, 2)),
        (f"{HAND}R1 R2 R1", "from 0:0.* to 0:2.* R1 twice", None),
        (f"{HAND}R1 G2", "from 0:0.* to 0:1.* neither all one colour", None),
        (f"{HAND}R1 R2 . R4 R5 R6", "from 0:0.* on, do not touch", None),
        (f"{HAND}R1 . R2 R4", "R1 at 0:0.*does not touch", (0, 0)),
        (f"{HAND}R1 R4\n\nR2", "R2 at 2:0.*does not touch", (2, 0)),
        (f"{HAND}R1 R7", "At 0:1.*'R7' is not a tile", (0, 1)),
        (f"{HAND}board: R1@0:0 R2@0:0", "At 0:0.*same cell", (0, 0)),
        (f"{HAND}rules: base\nboard: R1@-1:0", "off the board", (-1, 0)),
        (f"{HAND.strip()} O1", "7 tiles.*O1 is the seventh", None),
        ("hand: R1 Z9", "In the hand: 'Z9'", None),
        ("R1 R2", "Give the hand", None),
        ("", "Give the hand", None),
        (f"{HAND}{HAND}", "Line 2: 'hand' is given twice", None),
        (f"{HAND}scores: 1", "2 to 4 scores", None),
        (f"{HAND}scores: 1 -2", "Line 2: '-2'", None),
        (f"{HAND}rules: house", "no rule set", None),
        (f"{HAND}bag: 50", "'bag' is none of", None),
        (f"{HAND}board: R1", "Line 2: 'R1' is not a tile on a cell", None),
        (f"{HAND}board: R1@0:0\nR2", "not both", None),
        (f"{HAND}R1 R2 R4\n    G2 G5", "line 3 could stand for empty", None),
        (HAND + "R1 " * 30_000, "At|more tiles", None),
        ("." * (MAX_CHARACTERS + 1), "at most 100,000", None),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else None,
)
def test_a_fault_is_named_with_its_place(text, words, cell):
    with pytest.raises(ValueError, match=words) as caught:
        qwirkle.position(text)
    assert caught.value.cell == cell


@pytest.mark.parametrize("kind", SLIPS)
def test_a_slip_is_marked_no_other_tile_is_blamed_and_the_rest_is_kept(kind):
    chance, blamed = random.Random(1), 0
    for view, layout in product(real_views(seed=1, games=3), LAYOUTS):
        slip = slipped(view, kind, layout, chance)
        draft = read_draft(slip.text)
        assert draft.hand == view.hand
        for cell in slip.board.keys() - {slip.cell}:
            assert draft.board[cell] == slip.board[cell]
        try:
            qwirkle.position(slip.text)
        except BadPosition as error:
            assert error.cell in (slip.cell, None)
            assert error.cell or any(slip.cell in run for run in error.marked)
            blamed += error.cell is not None
        else:
            # A wrong tile may fit where it lies.
            assert kind == "wrong"
    assert blamed > 30


def test_a_list_is_read_past_a_word_that_is_no_tile_on_a_cell():
    draft = read_draft("board: R1@0:0 R2@01 G2@1:1")
    assert [*map(str, draft.board.values())] == ["R1", "G2"]
    assert "'R2@01' is not a tile on a cell" in str(draft.faults[0])


def test_a_short_hand_beside_a_full_bag_is_warned_of():
    with pytest.warns(UserWarning, match="under 6 tiles"):
        assert qwirkle.position("hand: R3\nR1").bag_size == 100


@pytest.mark.filterwarnings("ignore:A hand has under")
def test_any_text_gives_a_playable_view_or_a_named_fault():
    chance, read = random.Random(1), 0
    pieces = [
        *map(str, TILES),
        *'\t\n,;.-:@"0 9',
        "others:",
        "board:",
        "\ud800",
    ]
    for _ in range(4000):
        text = list(EXAMPLE)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text[at : at + chance.randrange(3)] = chance.choice(pieces)
        try:
            view = qwirkle.position("".join(text))
        except BadPosition as error:
            assert str(error).isprintable()
        else:
            assert not view.sample(seed=1).is_over
            read += 1
    assert read > 100
