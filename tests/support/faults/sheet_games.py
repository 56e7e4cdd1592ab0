"""Feeding whole games to score sheets, which must agree with them."""

from parlour import catalog, qwirkle
from parlour.qwirkle.game import Game


def sheet_of(game: Game, with_hands: bool = False) -> qwirkle.ScoreSheet:
    """Return the sheet of a game, checked against it after every move."""
    positions = list(catalog.replay(game))
    sheet = qwirkle.ScoreSheet(game.names, first=positions[0].turn)
    seen = game.view(None).history
    for before, after, step in zip(
        positions, positions[1:], seen, strict=False
    ):
        hand = before.view(before.turn).hand if with_hands else None
        sheet = sheet.play(step.move, hand)
        ours = sheet.turn, sheet.scores, sheet.ending, sheet.winners
        assert ours == (after.turn, after.scores, after.ending, after.winners)
        assert sheet.tally.bag_size == len(after.position.bag)
    return sheet
