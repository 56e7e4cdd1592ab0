"""Working out a shipped puzzle's answers again, apart from the miner."""

from parlour.core.words import ENGLISH
from parlour.qwirkle.bots.levels import coach
from tests.support.fact_checker import count_qwirkles, with_move_down

# Ten times the miner's.
ROLLOUTS = 20_000


def _leaves_a_qwirkle(view, move):
    unseen = [code for code, n in view.to_json()["unseen"].items() if n]
    for code in unseen:
        after = with_move_down(view, move, [code])
        if any(count_qwirkles(after, str(m)) for m in after.legal_moves()):
            return True
    return False


def _wins(view, move):
    options = coach(ROLLOUTS).rank(view, move)
    own = next(option for option in options if option.move == move)
    assert own.noise == 0
    return own.margin > 0


def answers(puzzle):
    """Return every move that does what the puzzle's task says."""
    view = puzzle.view
    moves = view.legal_moves()
    if puzzle.kind == "qwirkle":
        good = [move for move in moves if count_qwirkles(view, str(move))]
    elif puzzle.kind == "top_score":
        top = max(map(view.points, moves))
        good = [move for move in moves if view.points(move) == top]
    elif puzzle.kind == "safe":
        least = int(str(puzzle.task).split()[3])
        enough = (move for move in moves if view.points(move) >= least)
        good = [m for m in enough if not _leaves_a_qwirkle(view, str(m))]
    else:
        good = [move for move in moves if _wins(view, move)]
    return set(map(str, good))


def winning_by_the_rules(game):
    """Return the winning moves of a small ending, with no engine at all."""
    me = game.turn

    def is_won(game):
        if game.is_over:
            return game.winners == (me,)
        moves = sorted(game.legal_moves(), key=game.view(game.turn).points)
        results = (is_won(game.play(move)) for move in reversed(moves))
        return any(results) if game.turn == me else all(results)

    return {str(m) for m in game.legal_moves() if is_won(game.play(m))}


def spoilers(puzzle, move):
    """Return what the facts on a wrong try show of the puzzle's answers."""
    facts = puzzle.explain(move, ENGLISH)
    assert facts
    moves = [fact.move for fact in facts if fact.move]
    moves += [shown.move for fact in facts for shown in fact.shows]
    placed = {part for each in moves for part in each.split()[1:]}
    wanted = {part for answer in puzzle.answers for part in answer.split()[1:]}
    found = (placed - set(move.split())) & wanted
    found |= set(moves) & set(puzzle.answers)
    later = (shown for fact in facts for shown in fact.shows[1:])
    return found | {shown.move for shown in later if shown.own}


def wrong_tries(puzzle):
    """Return the legal moves that fail, the lowest score first."""
    moves = sorted(puzzle.view.legal_moves(), key=puzzle.view.points)
    return [str(move) for move in moves if str(move) not in puzzle.answers]
