"""Entrants' options and names."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from parlour import catalog
from parlour.arena import play_match
from parlour.arena.entrants import enter_all, read_options
from parlour.core.errors import BadInput
from parlour.qwirkle.engine.evaluation.weights import network_path


def enter(*bots, think_ms=None):
    return enter_all(catalog.spec("qwirkle"), bots, think_ms, None)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("", {}),
        ("think-ms=2.5, rollouts = 9", {"think_ms": 2.5, "rollouts": 9}),
        ("think_ms=50", {"think_ms": 50}),
        (r"network=C:\a b\n.npz", {"network": r"C:\a b\n.npz"}),
        ("network=a,b.npz,name=x,y", {"network": "a,b.npz", "name": "x,y"}),
        ("network=lr=1,,seed=2/n.npz", {"network": "lr=1,seed=2/n.npz"}),
        ("network=~/n.npz", {"network": f"{Path.home()}/n.npz"}),
    ],
)
def test_options_are_read_as_people_write_them(text, options):
    assert read_options(text, ["network"]) == options


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("expert:depth=3", "no option 'depth'; choose think-ms, rollouts, net"),
        ("expert:500", "no option '500'"),
        ("expert:think-ms=1,think_ms=2", "given twice"),
        ("expert:rollouts", "as rollouts=VALUE"),
        ("expert:rollouts=1.5", "not a whole number"),
        ("expert:rollouts=0", "rollouts must be"),
        ("expert:think-ms=nan", "time to think"),
        ("hard:name=\x1b[2J", "control character"),
        ("hard:network=missing.npz", "In 'hard:network=missing.npz'"),
        ("best:name=x", "no level called 'best'"),
        ("name=,cmd:bot", "cannot be empty"),
        ("py:bot.py:Bot,name=new", "goes first"),
    ],
)
def test_a_bad_entrant_is_refused_with_its_cause(bot, cause):
    with pytest.raises(BadInput, match=cause):
        enter(bot)


def test_a_game_takes_only_its_own_options():
    with pytest.raises(BadInput, match="no option 'network'"):
        play_match("pairs", ["hard:network=x", "easy"])


def test_a_budget_of_its_own_replaces_the_match_s():
    own, other = enter("expert:rollouts=5", "expert:name=b", think_ms=9)
    assert own.settings == {"rollouts": 5}
    assert other.settings == {"think_ms": 9, "rollouts": None}


def test_names_are_distinct_and_chosen_ones_are_kept():
    bots = enter(
        "easy", "easy", "hard:name=easy#2", "easy", "name=x,py:os:stat"
    )
    names = [bot.name for bot in bots]
    assert names == ["easy", "easy#3", "easy#2", "easy#4", "x"]


def test_a_command_keeps_every_word():
    plain, named = enter("cmd:bot a,name=b", "name=new,cmd:bot a,cmd:b")
    assert (plain.name, plain.words) == (
        "cmd:bot a,name=b",
        ("bot", "a,name=b"),
    )
    assert (named.name, named.words) == ("new", ("bot", "a,cmd:b"))


def test_options_reach_the_bot_in_every_seat():
    def scores(bot, **terms):
        result = play_match(
            "qwirkle", [bot, "greedy"], games=2, seed=1, **terms
        )
        return [player.mean_score for player in result.players]

    own = scores("expert:rollouts=300", rollouts=1)
    assert own == scores("expert", rollouts=300) != scores("expert", rollouts=1)


def test_a_network_plays_from_its_file(tmp_path):
    def play(bot):
        result = play_match("qwirkle", [bot, "greedy"], games=4, seed=1)
        return replace(result.players[0], name="")

    copy = shutil.copy(network_path("official", 2), tmp_path / "copy,1.npz")
    shipped = play(f"hard:network={network_path('official', 2)}")
    assert play(f"hard:network={copy}") == shipped
    assert play(f"hard:network={network_path('official', 4)}") != shipped
