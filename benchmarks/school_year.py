"""What a school's year of games by decks' links leaves in the store.

Each pupil plays three games a day for 38 weeks, with a new deck each week. A
tenth are with a friend, a fifth against the computer, and a tenth of each kind
are abandoned. The services run in this process, with the default limits scaled
to the number of pupils. No time passes, so a share never gets anything back.
"""

import argparse
import asyncio
import random
import resource
import tempfile
import time
from pathlib import Path

from benchmarks.figures import show
from parlour.pairs.decks.deck import Deck
from parlour.services import tokens
from parlour.services.journals.journal import Caller
from parlour.services.journals.service import Attempt
from parlour.services.limits import Limits
from parlour.services.pairs.decks import NewVersion
from parlour.services.tables import seating
from parlour.storage.database import FILE_NAME
from tests.support.inline_host import InlineHost
from tests.support.server import good_move, mismatch
from tests.support.tables import ADDRESS, services_in, setup_of

SCHOOL = 120
WEEKS = 38
GAMES_A_WEEK = 15
CARDS = 12
WORDS = 20
# The level at the second seat, or None for a friend, by the share of games.
RIVALS = {(): 7, ("3",): 2, (None,): 1}
ABANDONED = 0.1
COUNTED = (
    "tables",
    "changes",
    "player_tables",
    "deck_tables",
    "deck_results",
    "visits",
    "receipts",
)


async def new_link(services, teacher, week):
    """Return the link of a new deck."""
    pairs = tuple((f"word {week} {n}", f"sana {n}") for n in range(WORDS))
    new = NewVersion.of(Deck(f"Week {week}", pairs))
    deck = await services.decks.add(new, teacher, ADDRESS)
    return await services.decks.share(deck.id, teacher)


async def play(services, link, pupil, friend, chance):
    """Open a table as the API does, and play it out or abandon it."""
    (rivals,) = chance.choices(list(RIVALS), RIVALS.values())
    chosen = setup_of("pairs", deck=link, options={"cards": CARDS})
    setup = await services.dealers["pairs"].first_setup(chosen, pupil.id)
    code, tables = tokens.new_code(), services.tables
    async with services.receipts.making(tokens.new_token(), "table") as making:
        table = seating.open_table(
            code,
            setup,
            [None, *rivals],
            pupil.name,
            making.token_hash,
            pupil.id,
        )
        await tables.open(table, ADDRESS, making.receipt)
    journal = await tables.find(code, ADDRESS)
    if table.status == "waiting":
        await tables.reseat(
            journal, lambda t: seating.join(t, friend.name, "key", friend.id)
        )
    # Each person misses once, so that the game counts and leaves a rating.
    for seat in table.seats:
        if not seat.bot:
            for card in mismatch(journal.latest.game):
                await move(services, journal, f"flip {card}")
    if chance.random() >= ABANDONED:
        while journal.latest.status == "playing":
            await move(services, journal, good_move(journal.latest.game))


async def move(services, journal, text):
    """Play for whoever is to move, and let any bot answer."""
    table = journal.latest
    caller = Caller(table.seats[table.game.turn].token_hash)
    attempt = Attempt(caller, tokens.new_token(), table.version)
    await services.tables.move(journal, attempt, text, ADDRESS)
    if journal.bot:
        await journal.bot


async def year(services, count):
    """Play the year; return each week's CPU milliseconds for a game."""
    people, chance, costs = [], random.Random(0), []
    for number in range(count + 1):
        token = await services.players.add(f"Pupil {number}", ADDRESS)
        people.append(await services.players.identify(token))
    teacher, *pupils = people
    sweeping = asyncio.create_task(services.journals.cache.sweep())
    for week in range(WEEKS):
        link = await new_link(services, teacher.id, week)
        began = time.process_time()
        for _ in range(GAMES_A_WEEK):
            await asyncio.gather(
                *(
                    play(services, link, pupil, pupils[n - 1], chance)
                    for n, pupil in enumerate(pupils)
                )
            )
        spent = time.process_time() - began
        costs.append(1000 * spent / (count * GAMES_A_WEEK))
    sweeping.cancel()
    return costs


def main():
    """Play the year, which stops at any refusal, and print what is stored."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=SCHOOL)
    count = parser.parse_args().pupils
    allowed = Limits(tables=Limits.tables * count // SCHOOL)
    share = allowed.tables * allowed.share_percent // 100
    with (
        tempfile.TemporaryDirectory() as folder,
        services_in(Path(folder), allowed, InlineHost()) as (services, store),
    ):
        costs = asyncio.run(year(services, count))
        used = store.table_usage(ADDRESS).by_address
        games = count * WEEKS * GAMES_A_WEEK
        figure = f"{used:,} count against the address"
        show(f"{games:,} games", figure, f"under {share:,}", used < share)
        for name in COUNTED:
            rows = store.number(f"SELECT count(*) FROM {name}")
            print(f"  Rows in {name}: {rows:,}")
        owed = store.number("SELECT count FROM deleted")
        print(f"  Deletions that call for a rebuild: {owed}")
        store.empty_log()
        size = Path(folder, FILE_NAME).stat().st_size
    peak_kb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"  The store: {size / 1e6:.0f} MB. Memory: {peak_kb / 1e3:.0f} MB.")
    print(
        f"  CPU time for a game: {costs[1]:.1f} ms in the second week, "
        f"{costs[-1]:.1f} ms in the last"
    )


if __name__ == "__main__":
    main()
