"""What a forfeit leaves to debug with: its game, traceback, record and log."""

import os
from dataclasses import replace
from pathlib import Path

import pytest
from rich.console import Console
from rich.text import Text

from parlour import catalog, pairs
from parlour.arena import logs, play_match
from parlour.arena.report import report, running_score
from parlour.core.errors import BadInput
from parlour.core.record import ForfeitMark
from tests.support.arena import PATIENCE, program, timeless


class Fussy:
    """Fails in the second seat, in some deals."""

    def choose(self, view):
        if view.seat == 1 and view.scores[0] and not view.scores[1]:
            raise KeyError("\x1b[2J")
        return view.legal_moves()[0]


def play(bot, **terms):
    terms = {"games": 12, "cards": 8, "seed": 1, "timeout": PATIENCE} | terms
    return play_match("pairs", [bot, "hard"], **terms)


def shown(result):
    console = Console(width=80)
    with console.capture() as captured:
        for part in report(result):
            console.print(part, soft_wrap=isinstance(part, Text))
    return captured.get()


def test_a_python_bot_s_forfeit_can_be_found_and_replayed(tmp_path):
    result = play(Fussy, records=tmp_path / "games", log=tmp_path / "logs")
    fussy = result.players[0]
    (first,) = fussy.forfeited
    assert first.traceback.splitlines()[1].endswith("in choose")
    assert f'File "{__file__}"' in first.traceback.splitlines()[1]
    assert first.traceback.splitlines()[-1] in Path(first.log).read_text()
    assert len(list((tmp_path / "logs").iterdir())) == fussy.forfeits

    records = [catalog.read(p) for p in sorted((tmp_path / "games").iterdir())]
    marked = [n for n, record in enumerate(records, 1) if record.forfeits]
    assert (marked[0], len(marked)) == (first.game, fussy.forfeits)
    assert records[first.game - 1].forfeits == (ForfeitMark(1, first.reason),)

    text = shown(result)
    assert f"In game {first.game} it raised KeyError" in text
    assert f"--seed 1 --replay {first.game}" in text
    assert "in choose" in text
    assert "\x1b[2J" not in text

    again = play(Fussy, replay=marked[-1], records=tmp_path / "again")
    assert (again.games, again.players[0].forfeited[0].game) == (2, marked[-1])
    replayed = catalog.read(max((tmp_path / "again").iterdir()))
    assert replayed == records[marked[-1] - 1]


@pytest.mark.parametrize(
    "mark",
    [
        True,
        {"seat": 9, "reason": "x"},
        {"a": 1},
        {"seat": 1, "reason": "x", "after": 0},
        {"seat": 0, "reason": "x", "after": 9999},
        {"seat": 0, "reason": "x", "after": 0, "later": [{"seat": 9}]},
        {"seat": 0, "reason": "x", "after": 0, "later": [{}] * 2},
    ],
)
def test_a_record_opens_despite_a_mark_that_does_not_fit(mark, tmp_path):
    play("easy", games=2, records=tmp_path)
    sound = catalog.read(tmp_path / "game-1.json")
    data = catalog.to_json(sound)
    assert "forfeit" not in data
    odd = catalog.from_json(data | {"forfeit": mark})
    assert (odd.game, odd.forfeits) == (sound.game, ())
    assert "forfeit is left out" in str(odd.warnings[0])


def test_a_program_s_log_has_its_dialogue_and_its_errors(tmp_path):
    bot = program(tmp_path, "os.write(2, b'\\x1b hm\\n'); 1 / (1 - asked)")
    result = play(f"name=my/bot,{bot}", games=2, log=tmp_path / "logs")
    (first,) = result.players[0].forfeited
    assert "Traceback (most recent call last)" in first.traceback
    assert Path(first.log) == tmp_path / "logs" / "my-bot-game-1-seat-0.log"
    lines = Path(first.log).read_text().splitlines()
    dialogue = [line[:9] for line in lines if line[0] in "<>"]
    assert dialogue == ['> {"game"', "< flip 0", '> {"game"']
    assert lines[0] == "# Game 1, seat 0"
    assert lines.count(r"! \x1b hm") == 2
    assert lines[-2] == "! ZeroDivisionError: division by zero"
    assert lines[-1].startswith("# Game 1 is forfeited. The bot exited")
    with pytest.raises(BadInput, match="already holds a match's logs"):
        play(bot, log=tmp_path / "logs")


def test_a_log_keeps_its_end_within_its_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MAX_LOG_BYTES", 10_000)
    bot = program(tmp_path, "sys.stderr.write('x' * 200_000); sys.exit('end')")
    result = play(bot, games=2, log=tmp_path / "logs")
    sizes = [path.stat().st_size for path in (tmp_path / "logs").iterdir()]
    assert len(sizes) == 4
    assert max(sizes) < 15_000
    log = Path(result.players[0].forfeited[0].log)
    assert "is forfeited" in log.read_text()


def test_the_report_puts_the_stronger_bot_first_head_to_head():
    bots = ["1", "hard:name=[red]best", "easy"]
    result = play_match("pairs", bots, games=36, cards=12, seed=1)
    duel = result.head_to_head[0]
    row = f"[red]best 1 {duel.losses}-{duel.draws}-{duel.wins} +"
    assert row in " ".join(shown(result).split())
    assert running_score(result).startswith("[red]best leads")


class Fatal:
    def choose(self, view):
        os._exit(1)


def test_an_object_that_ends_its_worker_still_leaves_the_seed():
    with pytest.raises(OSError, match="game 0 of seed 7"):
        play(Fatal, jobs=2, seed=7)


class Late:
    """Plays well, and fails once it is ahead."""

    def choose(self, view):
        if view.scores[view.seat]:
            raise KeyError
        return pairs.bot("hard", seed=1).choose(view)


class Early:
    def choose(self, view):
        raise KeyError


def test_at_three_seats_the_others_play_on_and_a_failed_bot_is_last(tmp_path):
    bots = [Early, "1", "11"]
    terms = {"seats": 3, "games": 30, "seed": 1}
    result = play_match("pairs", bots, records=tmp_path, **terms)
    broken, weak, strong = result.players
    assert broken.rating < weak.rating < strong.rating
    assert (broken.forfeits, broken.win_rate, broken.mean_score) == (30, 0, 0)
    assert [duel.losses for duel in result.head_to_head[:2]] == [30, 30]
    assert result.stalled == 0
    for record in map(catalog.read, tmp_path.iterdir()):
        seat, _, after = record.forfeits[0]
        assert record.game.is_over
        assert record.bots[seat] == "Early"
        assert [step.seat for step in record.game.history].index(seat) == after
    assert timeless(result) == timeless(play_match("pairs", bots, **terms))


def test_of_two_bots_that_fail_the_first_to_do_so_is_last(tmp_path):
    terms = {"seats": 3, "games": 6, "cards": 52, "seed": 1}
    result = play_match("pairs", [Late, Early, "1"], records=tmp_path, **terms)
    record = catalog.read(tmp_path / "game-1.json")
    marks = record.forfeits
    assert [record.bots[mark.seat] for mark in marks] == ["Early", "Late"]
    late, early, weak = result.players
    assert (late.forfeits, early.forfeits, weak.win_rate) == (6, 6, 1)
    assert (late.mean_score, result.head_to_head[0].wins) == (1, 6)


def test_a_bot_with_two_seats_forfeits_a_game_once():
    result = play_match("qwirkle", [Early, "3"], seats=4, games=2, seed=1)
    assert [player.forfeits for player in result.players] == [2, 0]
    assert result.players[1].mean_score > 10


def test_the_table_has_forfeits_and_the_time_a_move():
    result = play(Early)
    assert result.seconds_a_move["Early"] is None
    assert result.seconds_a_move["hard"] > 0
    paced = replace(result, seconds_a_move={"Early": None, "hard": 0.00125})
    rows = [line.split() for line in shown(paced).splitlines()]
    assert ["Forfeits", "a", "move"] in [row[-3:] for row in rows]
    ends = {row[0]: row[-3:] for row in rows if "%" in "".join(row[1:2])}
    assert ends["Early"][1:] == ["12", "-"]
    assert ends["hard"] == ["0", "1.25", "ms"]


@pytest.mark.parametrize("replay", [None, 7])
@pytest.mark.parametrize("level", ["hard", "3"])
def test_levels_that_play_inside_the_engine_are_timed(level, replay):
    bots = [level, "greedy"]
    result = play_match("qwirkle", bots, games=2, seed=1, replay=replay)
    assert all(result.seconds_a_move[name] > 0 for name in bots)


def test_a_fault_while_loading_names_its_line(tmp_path):
    (tmp_path / "bad.py").write_text("\n{}['k']")
    with pytest.raises(ValueError, match=r"KeyError.*bad\.py, line 2"):
        play_match("pairs", [f"py:{tmp_path / 'bad.py'}:Bot", "easy"])
