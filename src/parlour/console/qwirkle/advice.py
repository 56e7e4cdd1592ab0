"""What `help`, `hint` and `tiles` say."""

from itertools import groupby

from parlour.console.context import Extras
from parlour.console.qwirkle.board import SYMBOLS, paint
from parlour.console.qwirkle.commands import offered
from parlour.console.qwirkle.labels import Labels
from parlour.core.errors import BadInput
from parlour.core.text import percent
from parlour.core.words import Plural
from parlour.qwirkle import Game, View
from parlour.qwirkle.bots import Bot
from parlour.qwirkle.bots.option import Option
from parlour.qwirkle.notation import Move, Place
from parlour.qwirkle.tile_names import COLOUR_NAMES, SHAPE_NAMES
from parlour.qwirkle.tiles import FULL_LINE, TILES, Tile

_HINTS = 3
_FINALISTS = 2
_WIDTH = 79
_USAGE = (
    ("place G5 at C4", "put a tile on row C, column 4", False),
    ("place G5 at C4, G1 at C5", "put several in one line", True),
    ("place G5 G1 at C4 right", "the same; also left, up and down", True),
    ("replace G1", "trade a tile for one from the bag", False),
    ("replace R1, R2", "trade several", True),
    ("pass", "when the bag is empty and nothing fits", False),
    ("hint", "ask the expert for its best moves", False),
    ("hint G5", "see where a tile fits, and what it scores", False),
    ("tiles", "count the tiles that you have not seen", False),
    ("undo", "take a move back (no high score then)", False),
    ("save FILE", "write the game to a file", False),
    ("quit", "stop playing", False),
)


def usage(game: Game, extras: Extras) -> list[str]:
    """Return the rules in brief, and the commands that work in this game."""
    known, several = offered(game, extras), game.rule_set.tiles_a_turn > 1
    column = max(len(example) for example, _, _ in _USAGE)
    colours = [
        paint(Tile(n, 0), extras, name[0].upper()) + name[1:]
        for n, name in enumerate(COLOUR_NAMES)
    ]
    shapes = [
        f"{n + 1}={SYMBOLS[n] * extras.symbols}{name}"
        for n, name in enumerate(SHAPE_NAMES)
    ]
    cost = []
    if extras.hints and extras.high_scores:
        cost = ["A hint keeps the game off the high scores."]
    return [
        "Make lines of one colour or one shape, with no tile twice. Each line "
        "that you",
        "add to scores its length, and a line of six is a Qwirkle, worth 12.",
        f"Colours: {', '.join(colours)}",
        f"Shapes:  {', '.join(shapes)}",
        "",
        *(
            f"  {example:<{column}}  {meaning}"
            for example, meaning, needs_several in _USAGE
            if example.split()[0] in known and (several or not needs_several)
        ),
        "",
        *cost,
        "Enter alone shows the board again."
        + " Tab completes a word." * extras.editing
        + " New tiles are in [ ]." * extras.marks,
    ]


def nudge(game: Game) -> list[str]:
    """Return a tip if a newcomer would be stuck on this turn."""
    first = game.legal_moves()[0]
    example = Labels.of(game).spell(first)
    if not isinstance(first, Place):
        return [f"None of your tiles fits. Try: {example}"]
    if game.position.board:
        return []
    if game.rule_set.opens_with_set:
        tiles = " ".join(str(tile) for _, tile in first.tiles)
        if first.tiles[1:]:
            start = Labels.of(game).name(first.tiles[0][0])
            example = f"place {tiles} at {start} right"
        return [f"Open with your largest set. Try: {example}"]
    return [f"Open with any tile. Try: {example}"]


def best_moves(view: View, expert: Bot, labels: Labels) -> list[str]:
    """Return the expert's first choices, and the top score if it differs."""
    liked = [option.move for option in expert.rank(view)[:_HINTS]]
    top = max([*liked, *view.legal_moves()], key=view.points)
    lines = ["The expert's choices, best first:"]
    lines += [_priced(view, move, labels) for move in liked]
    if top not in liked:
        lines += ["The highest score now:", _priced(view, top, labels)]
    return lines


def best_chances(view: View, expert: Bot, labels: Labels) -> list[str]:
    """Return what `best_moves` does, with each move's chance of winning."""
    top = max(view.legal_moves(), key=view.points)
    options = expert.rank(view, including=top)
    # A move that is asked about is raced to the end beside the two finalists,
    # so it comes third without having earned that.
    others = [option for option in options[_FINALISTS:] if option.move != top]
    liked = [*options[:_FINALISTS], *others][:_HINTS]
    lines = ["The expert's choices, best first:"]
    lines += [_weighed(view, option, labels) for option in liked]
    if all(view.points(option.move) < view.points(top) for option in liked):
        greedy = next(option for option in options if option.move == top)
        lines += ["The highest score now:", _weighed(view, greedy, labels)]
    return lines


def places_for(view: View, tile: Tile, labels: Labels) -> list[str]:
    """Return where `tile` fits, what it scores there, and its best move."""
    # Imported late, since a game starts sooner without it.
    import textwrap

    if tile not in view.hand:
        raise BadInput(f"You have no {tile}.")
    moves = [
        move
        for move in view.legal_moves()
        if isinstance(move, Place) and tile in dict(move.tiles).values()
    ]
    if not moves:
        return [f"{tile} cannot be placed now."]
    moves.sort(key=view.points, reverse=True)
    alone = [move for move in moves if len(move.tiles) == 1]
    lines = []
    for points, group in groupby(alone, key=view.points):
        cells = ", ".join(labels.name(move.tiles[0][0]) for move in group)
        where = f"at {cells}" if view.board else "anywhere"
        text = f"{tile} scores {points} {where}"
        lines += textwrap.wrap(text, _WIDTH, subsequent_indent="  ")
    if moves[0] not in alone:
        lines += ["With other tiles:", _priced(view, moves[0], labels)]
    return lines


def unseen(view: View, extras: Extras) -> list[str]:
    """Return a table of the tiles in the bag and in the other hands."""
    cells = [
        f"{paint(tile, extras)} {f'x{count}' if count else '-':<4}"
        for tile, count in zip(TILES, view.unseen, strict=True)
    ]
    heading = Plural(
        "You have not seen {count:,} tile, of which the bag holds {bag}:",
        "You have not seen {count:,} tiles, of which the bag holds {bag}:",
        count=sum(view.unseen),
        bag=view.bag_size,
    )
    return [
        str(heading),
        *(
            f"  {' '.join(cells[start : start + FULL_LINE])}".rstrip()
            for start in range(0, len(cells), FULL_LINE)
        ),
    ]


def _weighed(view: View, option: Option, labels: Labels) -> str:
    points, chance = _points(view, option.move), percent(option.chance)
    return f"{points:>9} {chance:>4} to win  {labels.spell(option.move)}"


def _priced(view: View, move: Move, labels: Labels) -> str:
    return f"{_points(view, move):>11}  {labels.spell(move)}"


def _points(view: View, move: Move) -> str:
    return str(
        Plural("{count} point", "{count} points", count=view.points(move))
    )
