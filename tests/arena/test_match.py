"""Matches through the library."""

import json
from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import comb
from statistics import mean

import numpy as np
import pytest

import parlour
from parlour import catalog
from parlour.arena import MatchInterrupted, play_match, referee, schedule
from parlour.arena.report import report
from parlour.arena.schedule import Schedule, lineups
from parlour.core.errors import BadInput
from parlour.core.spec import LEVELS, Batch
from tests.support.arena import timeless


class First:
    def choose(self, view):
        return view.legal_moves()[0]


class Broken:
    def choose(self, view):
        raise KeyError("\x1b[2J")


@pytest.mark.parametrize(
    ("game", "bots", "options"),
    [
        ("pairs", LEVELS, {"games": 240, "cards": 12, "seats": 3}),
        ("qwirkle", ["easy", "medium"], {"games": 400}),
        ("qwirkle", ["hard", "expert"], {"games": 4, "rollouts": 20}),
    ],
)
def test_a_seed_gives_one_result_whatever_the_jobs(game, bots, options):
    one, two, other = (
        timeless(play_match(game, bots, seed=seed, jobs=jobs, **options))
        for seed, jobs in ((1, 1), (1, 2), (2, 1))
    )
    assert one == two
    assert one.players != other.players


def test_the_size_of_batches_changes_nothing(monkeypatch):
    def play():
        bots = ["easy", "medium", Broken]
        return timeless(play_match("pairs", bots, games=90, cards=8, seed=1))

    usual = play()
    monkeypatch.setattr(schedule, "_MOST_DEALS", 1)
    assert play() == usual


def test_a_numpy_seed_is_reported_as_a_plain_one():
    result = play_match("pairs", ["easy"] * 2, games=2, seed=np.int32(7))
    assert json.loads(json.dumps(result.to_json()))["seed"] == 7


def test_a_match_without_a_seed_can_be_repeated():
    first = play_match("pairs", ["easy", "hard"], games=6)
    again = play_match("pairs", ["easy", "hard"], games=6, seed=first.seed)
    assert timeless(first) == timeless(again)


@pytest.mark.parametrize("entrants", range(2, 6))
@pytest.mark.parametrize("seats", range(2, 7))
def test_every_bot_has_every_seat_equally_often(entrants, seats):
    seated = Counter(
        place
        for lineup in lineups(entrants, seats)
        for place in enumerate(lineup)
    )
    assert len(seated) == entrants * seats
    assert len(set(seated.values())) == 1


@pytest.mark.parametrize(
    ("game", "bots", "seats", "games"),
    [
        ("pairs", ["easy", "medium", "hard"], 2, 12),
        ("pairs", ["medium", "hard"], 3, 12),
        ("qwirkle", ["easy", "medium"], 2, 8),
    ],
)
def test_the_records_bear_the_result_out(game, bots, seats, games, tmp_path):
    terms = {"seats": seats, "games": 7, "seed": 3}
    result = play_match(game, bots, records=tmp_path, **terms)
    assert timeless(result) == timeless(play_match(game, bots, **terms))
    records = [catalog.read(path) for path in sorted(tmp_path.iterdir())]
    assert len(records) == result.games == games
    deals = Counter(str(catalog.to_json(r)["start"]) for r in records)
    assert set(deals.values()) == {len(lineups(len(bots), seats))}
    for player in result.players:
        own = [record for record in records if player.name in record.bots]
        wins = [
            mean(r.bots[seat] == player.name for seat in r.game.winners)
            for r in own
        ]
        scores = [
            score
            for r in own
            for bot, score in zip(r.bots, r.game.scores, strict=True)
            if bot == player.name
        ]
        assert player.games == len(own)
        assert player.win_rate == pytest.approx(mean(wins))
        assert player.mean_score == pytest.approx(mean(scores))
    assert len(result.head_to_head) == comb(len(bots), 2)
    for duel in result.head_to_head:
        leads = Counter(
            np.sign(own - other)
            for r in records
            for (bot, own), (rival, other) in permutations(
                zip(r.bots, r.game.scores, strict=True), 2
            )
            if (bot, rival) == (duel.name, duel.opponent)
        )
        assert [duel.wins, duel.draws, duel.losses] == [
            leads[sign] for sign in (1, 0, -1)
        ]
        assert duel.score == pytest.approx(
            (1 + mean(map(int, leads.elements()))) / 2
        )
        assert sum(count for _, count in duel.deals) == len(deals)


def test_two_bots_get_one_lead_in_elo_by_either_method():
    result = play_match("pairs", ["3", "2"], games=400, cards=8, seed=1)
    (duel,), (first, second) = result.head_to_head, result.players
    assert (duel.score, duel.interval) == (first.win_rate, first.interval)
    assert 1 / (1 + 10 ** (-duel.elo / 400)) == pytest.approx(duel.score, 1e-3)
    assert first.rating - second.rating == pytest.approx(duel.elo, abs=1)
    doubled = [2 * limit for limit in first.rating_interval]
    assert doubled == pytest.approx(duel.elo_interval, abs=2)


def test_a_clean_sweep_is_plain_json():
    result = play_match("pairs", ["easy", Broken], games=4, seed=1)
    data = json.loads(json.dumps(result.to_json(), allow_nan=False))
    (duel,) = data["head_to_head"]
    assert (duel["elo"], duel["elo_interval"][1]) == (None, None)


@pytest.mark.parametrize(
    ("elo", "interval", "said"),
    [
        (None, (None, 43.2), "95% confidence: at most +43"),
        (None, (-43.2, None), "95% confidence: at least -43"),
        (90.0, (-5.0, None), "its 95% interval: +90 (at least -5)"),
        (0.0, (-5.0, 5.0), "its 95% interval: +0 (-5 to +5)"),
    ],
)
def test_an_elo_lead_is_never_shown_as_infinite(elo, interval, said):
    result = play_match("pairs", ["hard", "1"], games=2, seed=1, cards=12)
    duel = replace(result.head_to_head[0], elo=elo, elo_interval=interval)
    lines = map(str, report(replace(result, head_to_head=(duel,))))
    assert f"Elo lead, with {said}" in lines


@pytest.mark.parametrize("after", [0, 1, 2, 3])
def test_an_interrupted_match_gives_its_whole_deals(after):
    def progress(done, total):
        if done >= after:
            raise KeyboardInterrupt

    terms = {"game": "pairs", "bots": ["easy", "hard"], "seed": 1}
    with pytest.raises(MatchInterrupted) as caught:
        play_match(**terms, progress=progress)
    result = caught.value.result
    assert (result.interrupted, result.seed) == (True, 1)
    assert result.games == (2 if after == 3 else 0)
    if result.games:
        assert result.players == play_match(**terms, games=2).players
    json.dumps(result.to_json(), allow_nan=False)


def test_a_watcher_sees_the_result_grow():
    seen = []
    result = play_match("pairs", ["easy", "hard"], games=9, watch=seen.append)
    assert (seen[0].games, seen[-1]) == (2, result)


def test_earlier_records_are_never_overwritten(tmp_path):
    play_match("pairs", ["easy", "hard"], games=2, records=tmp_path)
    kept = parlour.load(tmp_path / "game-1.json")
    with pytest.raises(BadInput, match="already holds"):
        play_match("pairs", ["easy", "hard"], games=2, records=tmp_path)
    assert parlour.load(tmp_path / "game-1.json") == kept


def test_an_engine_plays_each_deal_once_a_seat_and_replays_few(monkeypatch):
    calls = []

    def batch(levels, rules, seeds, *, replayed, **_):
        calls.append((tuple(levels), seeds, replayed))
        return Batch([[LEVELS.index(n) for n in levels]] * len(seeds), [])

    spec = replace(catalog.spec("pairs"), batch=batch)
    monkeypatch.setattr(catalog, "spec", lambda _: spec)
    deals = 2 * referee.REPLAY_EVERY + 1
    result = play_match("pairs", ["easy", "hard"], games=2 * deals, seed=1)
    assert [player.win_rate for player in result.players] == [0, 1]
    assert not calls[0][1], "the warm-up comes first"
    assert sum(replayed for *_, replayed in calls) == 6
    one, other = (
        [seed for levels, seeds, _ in calls if levels[0] == n for seed in seeds]
        for n in ("easy", "hard")
    )
    assert one == other == list(range(one[0], one[0] + deals))


@pytest.mark.parametrize(("cost", "largest"), [(2.5, 1), (1e-3, 500)])
def test_batches_grow_only_while_they_are_quick(cost, largest):
    plan, sizes = Schedule(lineups(2, 2), range(2_500), 2), []
    for task in plan:
        sizes.append(len(task.deals))
        plan.note(task, cost * len(task.deals))
    assert sum(sizes) == 5_000
    assert max(sizes) == pytest.approx(largest, rel=0.01)


def test_progress_runs_from_nothing_to_all():
    told = []
    play_match(
        "pairs", ["easy", "hard"], games=9, progress=lambda *n: told.append(n)
    )
    assert told == sorted(told)
    assert (told[0], told[-1]) == ((0, 10), (10, 10))


def test_objects_classes_and_files_all_enter(tmp_path):
    path = tmp_path / "random.py"
    path.write_text(
        "class Mine:\n"
        "    def choose(self, view):\n"
        "        return str(view.legal_moves()[0])\n"
    )
    bots = [First(), First, f"py:{path}:Mine", f"py:{__name__}:First"]
    results = [
        play_match("pairs", [bot, "hard"], games=6, cards=6, seed=1).players
        for bot in bots
    ]
    assert [mine.name for mine, _ in results[:2]] == ["First", "First"]
    assert all(mine.forfeits == 0 for mine, _ in results)
    assert len({hard for _, hard in results}) == 1


def test_a_python_bot_that_raises_forfeits():
    mine, _ = play_match("pairs", [Broken, "easy"], games=4, seed=1).players
    assert (mine.win_rate, mine.forfeits) == (0, 4)
    assert mine.reasons == (r"raised KeyError: '\x1b[2J'",)


def test_a_game_in_which_nobody_scores_is_stopped():
    result = play_match("pairs", [First, First], games=2, seed=1)
    assert result.stalled == 2
    assert [player.win_rate for player in result.players] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "no game called"),
        ({"bots": ["easy"]}, "2 to 100 bots"),
        ({"bots": ["easy", "best"]}, "no level called 'best'"),
        ({"bots": ["easy", 3]}, "is no bot"),
        ({"bots": ["easy", "cmd:"]}, "Write a command"),
        ({"bots": ["easy", "cmd:'a"]}, "No closing quotation"),
        ({"bots": ["easy", "cmd:./no-such-bot"]}, "no program"),
        ({"bots": ["easy", "py:missing.py:Bot"]}, "cannot be loaded"),
        ({"bots": ["easy", "py:json"]}, "py:FILE:NAME"),
        ({"bots": ["easy", "py:math:pi"]}, "is no bot"),
        ({"bots": ["easy", lambda: First()], "jobs": 2}, "use one job"),
        ({"bots": ["easy"] * 40, "seats": 20}, "limit of 10,000"),
        ({"rules": "official"}, "no rule set"),
        ({"cards": 7}, "must be even"),
        ({"game": "qwirkle", "cards": 8}, "no option 'cards'"),
        ({"game": "qwirkle", "seats": 5}, "2 to 4 seats"),
        ({"games": 0}, "number of games"),
        ({"think_ms": float("nan")}, "time to think"),
        ({"rollouts": 0}, "rollouts"),
        ({"timeout": 0}, "timeout"),
        ({"jobs": 0}, "number of jobs"),
        ({"replay": 3}, "seed too"),
        ({"replay": 0, "seed": 1}, "game to replay"),
        ({"sprt": True, "bots": ["easy"] * 3}, "compares 2 bots, not 3"),
        ({"sprt": (0, 5)}, r"Sprt\(elo0, elo1\)"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(change, cause):
    with pytest.raises(BadInput, match=cause):
        play_match(**{"game": "pairs", "bots": ["easy", "hard"]} | change)


@pytest.mark.parametrize(("games", "played"), [(1e1, 10), (2.5, 4)])
def test_the_number_of_games_may_be_a_float(games, played):
    result = play_match("pairs", ["easy", "hard"], games=games, cards=4)
    assert result.games == played
