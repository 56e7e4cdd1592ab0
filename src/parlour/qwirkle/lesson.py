"""The lesson for a first game: five positions, judged by the real rules."""

from parlour.core.chance import make_shuffle_key, shuffled
from parlour.core.lesson import NAMES, Exercise, Feedback
from parlour.core.linked_list import LinkedList
from parlour.core.words import Listed, Message, Plural, Sentences
from parlour.qwirkle.ending import WENT_OUT
from parlour.qwirkle.game import Game, begin
from parlour.qwirkle.judge import judge
from parlour.qwirkle.notation import parse_move, tiles_of
from parlour.qwirkle.rules import FINISH_BONUS, HAND_SIZE, OFFICIAL, points_for
from parlour.qwirkle.start import Position, left_beside, read_board
from parlour.qwirkle.tiles import FULL_LINE, parse_tile

_CORNER = "R1@0:0 R2@0:1 B1@1:0"
_LONGER = f"{_CORNER} R3@0:2 G1@2:0"
_FOUR_REDS = f"{_LONGER} B2@1:1 R4@0:3"
_SIX_REDS = f"{_FOUR_REDS} R5@0:4 R6@0:5"
# Only the bonus for going out can close this gap.
_LAST_SCORES = (61, 68)


def _game(board: str, hand: str, *, last_turn: bool = False) -> Game:
    """Return a game in which the rest of the box is dealt, or else is gone."""
    down = read_board(OFFICIAL, board.split())
    held = [parse_tile(code) for code in hand.split()]
    key = make_shuffle_key(0)
    rest = left_beside(OFFICIAL, [*down.values(), *held])
    tiles = shuffled([*rest.elements()], key, "lesson")
    other, bag = LinkedList.of(tiles).split(HAND_SIZE)
    position = Position(
        board=down,
        hands=(LinkedList.of(held), LinkedList.of(other)),
        bag=LinkedList() if last_turn else bag,
        scores=_LAST_SCORES if last_turn else (0, 0),
        turn=0,
    )
    return begin([*map(str, NAMES)], OFFICIAL.name, position, key)


def _lines(before: Game, after: Game) -> tuple[int, ...]:
    """Return the length of each line that the move between them scored."""
    now, move = before.position, parse_move(after.history[-1].move)
    hand = tuple(now.hands[now.turn])
    return judge(before.rule_set, now.board, hand, len(now.bag), move)


def _scoring(lines: tuple[int, ...]) -> Message:
    if len(lines) == 1:
        return Plural(
            "You made a line of {length}, for {count} point.",
            "You made a line of {length}, for {count} points.",
            length=lines[0],
            count=points_for(lines),
        )
    # Translators: {lengths} lists numbers of tiles, such as "2 and 3".
    return Plural(
        "You made lines of {lengths}, for {count} point.",
        "You made lines of {lengths}, for {count} points.",
        lengths=Listed(lines),
        count=points_for(lines),
    )


def _not_yet(lines: tuple[int, ...], advice: Message) -> Feedback:
    if lines:
        outcome: Message = Sentences(
            Message("That is allowed."), _scoring(lines)
        )
    else:
        outcome = Message("A swap is allowed, but scores 0.")
    return Feedback(False, Sentences(outcome, advice))


def _assess_line(before: Game, after: Game) -> Feedback:
    if not (lines := _lines(before, after)):
        advice = Message("Put one of the bright tiles on the board.")
        return _not_yet(lines, advice)
    moral = Message(
        "Every tile in the line counts, not just yours. Then you draw back up "
        "to six."
    )
    return Feedback(True, Sentences(_scoring(lines), moral))


def _assess_two_lines(before: Game, after: Game) -> Feedback:
    lines = _lines(before, after)
    if len(lines) <= 1:
        advice = Message("Now try the corner, where it touches two.")
        return _not_yet(lines, advice)
    moral = Message("Your one tile counts in its row, and again in its column.")
    return Feedback(True, Sentences(_scoring(lines), moral))


def _assess_qwirkle(before: Game, after: Game) -> Feedback:
    lines = _lines(before, after)
    if FULL_LINE not in lines:
        advice = Message("Add both reds to the red line, then Play.")
        return _not_yet(lines, advice)
    praise = Message(
        "A Qwirkle! Six tiles score 12 points. Beware of leaving a line of "
        "five for someone else to finish."
    )
    return Feedback(True, praise)


def _assess_swap(_: Game, after: Game) -> Feedback:
    # No tile fits, so every legal move is a swap.
    drawn = Plural(
        "You drew {count} new tile, and scored nothing.",
        "You drew {count} new tiles, and scored nothing.",
        count=len(tiles_of(parse_move(after.history[-1].move))),
    )
    moral = Message("You may swap instead of placing even when a tile fits.")
    return Feedback(True, Sentences(drawn, moral))


def _assess_ending(before: Game, after: Game) -> Feedback:
    lines = _lines(before, after)
    if after.ending != WENT_OUT:
        advice = Message("But you still hold a tile: put down both.")
        return _not_yet(lines, advice)
    win = Plural(
        "{count} point, and {bonus} for going out: you win {yours} to "
        "{theirs}!",
        "{count} points, and {bonus} for going out: you win {yours} to "
        "{theirs}!",
        count=points_for(lines),
        bonus=FINISH_BONUS,
        yours=after.scores[0],
        theirs=after.scores[1],
    )
    moral = Message("A real game opens with the largest set that anyone holds.")
    return Feedback(True, Sentences(win, moral))


LESSON = (
    Exercise(
        # Translators: a title, about lines of tiles.
        Message("Lines"),
        Message(
            "A line is all one colour or all one shape, with no tile twice. "
            "Tap a bright tile, then a marked spot, then Play."
        ),
        _game(_CORNER, "R3 G1 Y5 P6 O4 Y6"),
        "place R3@0:2",
        _assess_line,
    ),
    Exercise(
        Message("Two lines"),
        Message(
            "A tile that joins a row and a column scores both. Find the spot "
            "where your blue tile does that."
        ),
        _game(_LONGER, "Y5 P6 O4 Y6 B2 O5"),
        "place B2@1:1",
        _assess_two_lines,
    ),
    Exercise(
        Message("A Qwirkle"),
        Message(
            "One turn can add several tiles to one line. A full line of six "
            "is a Qwirkle, and scores double. Finish the red line."
        ),
        _game(_FOUR_REDS, "Y5 P6 O5 R5 R6 Y6"),
        "place R5@0:4 R6@0:5",
        _assess_qwirkle,
    ),
    Exercise(
        Message("Swapping"),
        Message(
            "In this game none of your tiles fits, so they are all dim. Use "
            "your turn to swap as many as you like for new ones."
        ),
        _game(_LONGER, "Y5 P6 O4 Y6 O5 P4"),
        "replace Y5 P6 O4",
        _assess_swap,
    ),
    Exercise(
        Message("The ending"),
        Message(
            "The bag is empty, and you trail {yours} to {theirs}. Play both "
            "your tiles to go out: that ends the game, and earns {bonus} more.",
            yours=_LAST_SCORES[0],
            theirs=_LAST_SCORES[1],
            bonus=FINISH_BONUS,
        ),
        _game(_SIX_REDS, "Y4 P4", last_turn=True),
        "place Y4@1:3 P4@2:3",
        _assess_ending,
    ),
)
