"""Reviewing fresh games, and checking every fact and every better turn."""

from collections import Counter
from itertools import accumulate

from parlour import catalog
from parlour.review import assembly, review
from tests.support.fact_checker import check_turn

_LEVELS = ("medium", "easy", "7", "4")


def played(name, rules, seats, seed, **options):
    """Return a whole game between players who make mistakes."""
    spec, levels = catalog.spec(name), _LEVELS[:seats]
    game = spec.new_game(levels, rules=rules, seed=seed, **options)
    bots = [spec.bot(level, seed=seed) for level in levels]
    while not game.is_over:
        game = game.play(bots[game.turn].choose(game.view(game.turn)))
    return game


def checked(game, report=None) -> Counter:
    """Check a game's review, and count its errors and its facts by kind."""
    positions, counts = list(catalog.replay(game)), Counter()
    for turn in (report or review(game))["turns"]:
        before = positions[turn["start"]]
        check_turn(before, turn)
        counts.update(fact["kind"] for fact in turn["facts"])
        if turn["verdict"] in ("mistake", "blunder"):
            counts["grave"] += 1
            counts["grave, with a fact"] += bool(turn["facts"])
        if turn["verdict"] in ("inaccuracy", "mistake", "blunder"):
            counts["errors"] += 1
            tried = accumulate(turn["better"], type(game).play, initial=before)
            finding = assembly.coach_of(game.name).judge(list(tried))
            assert finding.verdict == "best", (turn, finding)
    return counts
