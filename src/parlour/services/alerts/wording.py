"""What an alert says, which is all that a device is sent."""

import json

from parlour import catalog
from parlour.core.words import Language, Listed, Message
from parlour.services.players.summary import Summary, read_summary
from parlour.services.tables.table import CLOSED
from parlour.storage.alerts import Alert


def payload(alert: Alert, language: Language) -> bytes:
    """Return an alert as the page's worker takes it, with no hand or token."""
    summary = read_summary(alert.summary)
    title = _title(alert, summary)
    if alert.is_shared:
        # Translators: the title is a whole sentence, such as "Your turn."
        title = Message("For {name}: {title}", name=alert.name, title=title)
    fields = {
        "title": title.say(language),
        "body": _body(summary).say(language),
        "code": alert.code,
        "player": alert.player,
    }
    return json.dumps(fields, ensure_ascii=False).encode()


def _title(alert: Alert, summary: Summary) -> Message:
    game = catalog.spec(summary.game).title
    if alert.kind == "turn":
        return Message("Your turn at {game}", game=game)
    if alert.kind == "invitation":
        return Message("You are asked to play {game}", game=game)
    if alert.kind == "left":
        return Message("Your game of {game} goes on without you", game=game)
    if alert.decliner:
        return Message(
            "{name} declined your game of {game}",
            name=alert.decliner,
            game=game,
        )
    if alert.kind == "declined":
        return Message("Your invitation to {game} was declined", game=game)
    if summary.ending == CLOSED:
        return Message("Your {game} table was closed", game=game)
    return Message("Your game of {game} is over", game=game)


def _body(summary: Summary) -> Message:
    seats = [seat for seat in summary.seats if seat.name]
    if not seats:
        return Message("Nobody has sat down yet.")
    if summary.ending == CLOSED or len(seats) < len(summary.seats):
        names = Listed(seat.name for seat in seats)
        return Message("At the table: {names}.", names=names)
    scores = Listed(
        Message("{name} has {score}", name=seat.name, score=seat.score)
        for seat in seats
    )
    # Translators: the scores are a list, such as "A has 3 and B has 5".
    return Message("{scores}.", scores=scores)
