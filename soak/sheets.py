"""Score sheets give the scores and endings of 1,000 games at each table."""

from collections import Counter

from parlour.qwirkle.bots import play_batch
from parlour.qwirkle.rules import SEATS
from tests.support.faults.sheet_games import sheet_of

GAMES = 1_000

if __name__ == "__main__":
    for seats in SEATS:
        levels = ["easy", "medium", "11", "medium"][:seats]
        batch = play_batch(levels, "official", range(GAMES), replayed=GAMES)
        endings = Counter(sheet_of(game).ending for game in batch.games)
        print(f"{seats} seats: {dict(endings)}", flush=True)
