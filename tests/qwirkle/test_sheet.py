"""A score sheet follows a real game, and forgives a wrong entry."""

import json
import random

import pytest

from parlour import BadFile, IllegalMove, catalog, load, qwirkle, save
from parlour.review import review
from tests.support.faults.sheet_games import sheet_of
from tests.support.games import DATA, random_game

HAND = "G2 G4 B1 B1 P6 Y3"
FROZEN = DATA / "frozen" / "sheet-1.json"


def opened():
    return qwirkle.ScoreSheet(["A", "B"], first=0).play("place R1@0:0 R2@0:1")


def whole_game(seats=2, seed=0):
    return list(random_game("qwirkle", "official", seats, seed))[-1]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_sheet_gives_a_game_s_scores_and_ending(seats):
    for seed in range(4):
        assert sheet_of(whole_game(seats, seed), with_hands=seed % 2).is_over


def test_a_tally_offers_just_the_swaps_and_passes_that_it_takes():
    def takes(sheet, move):
        try:
            sheet.play(move)
        except IllegalMove:
            return False
        return True

    *sheets, _ = sheet_of(whole_game()).replay()
    for sheet in sheets:
        sizes = [n for n in range(1, 8) if takes(sheet, f"replace {n}")]
        assert sheet.tally.most_swapped() == max(sizes, default=0)
        assert sheet.tally.can_pass() == takes(sheet, "pass")
    assert sheets[-1].tally.can_pass()


def test_a_sheet_knows_the_other_two_endings():
    sheet = opened()
    for _ in range(40):
        assert not sheet.is_over
        sheet = sheet.play("replace 1")
    assert sheet.ending == "idle"
    sheet = qwirkle.ScoreSheet(["A", "B"])
    for row, colour in enumerate("ROYGBP"):
        tiles = (f"{colour}{n + 1}@{row}:{n}" for n in range(6))
        sheet = sheet.play(f"place {' '.join(tiles)}")
    assert sheet.ending == "nothing_fits"


@pytest.mark.parametrize(
    ("move", "hand", "code"),
    [
        ("place G3@0:2", None, "mismatch"),
        ("place R3@5:5", None, "not_touching"),
        ("place R3@0:1", None, "occupied"),
        ("place R1@1:1 R1@2:1 R1@3:1", None, "fourth_copy"),
        ("pass", None, "cannot_pass"),
        ("replace 7", None, "too_many_tiles"),
        ("replace 0", None, "too_many_tiles"),
        ("place R3@0:2", HAND, "not_in_hand"),
        ("place G2@1:1", f"{HAND} R5", "bad_position"),
        ("place G2@1:1", "G2 R1 R1 R1 B1 B2", "bad_position"),
        ("hello", None, "bad_notation"),
    ],
)
def test_an_illegal_play_is_refused_with_the_reason(move, hand, code):
    with pytest.raises(IllegalMove) as caught:
        opened().play(move, hand=hand)
    assert caught.value.code == code


@pytest.mark.parametrize("move", ["score x", "score", "7", "end it", "place"])
def test_what_is_no_move_is_shown_the_moves_of_a_sheet(move):
    with pytest.raises(IllegalMove, match=r"write 'score 7', .* or 'end'") as e:
        qwirkle.ScoreSheet(["A", "B"]).play(move)
    assert e.value.code == "bad_notation"


def test_a_hand_must_have_the_counted_size():
    with pytest.raises(ValueError, match="B holds 6 tiles, not 2"):
        opened().play("place G2@1:1", hand="G2, G4")


def test_after_a_turn_in_points_only_points_are_taken():
    sheet = opened().score(7)
    assert (sheet.turn, sheet.scores, sheet.is_over) == (0, (2, 7), False)
    with pytest.raises(IllegalMove, match="not followed"):
        sheet.play("place R3@0:2")
    out = sheet.play("pass").score(3, out=True)
    assert (out.scores, out.winners, out.ending) == ((2, 16), (1,), "went_out")
    assert sheet.end().ending == "stopped"
    with pytest.raises(IllegalMove, match="over"):
        out.score(1)
    for points in -1, 100, 1.5, "7":
        with pytest.raises(ValueError, match="turn"):
            sheet.score(points)


def test_a_correction_scores_the_later_turns_again():
    sheet = opened().play("place R3@0:2").play("place G1@1:0")
    longer = sheet.correct(0, "place R4@0:-1 R1@0:0 R2@0:1")
    assert (longer.scores, longer.problems) == ((5, 4), {})
    assert sheet.scores == (4, 3)


def test_a_turn_that_no_longer_fits_is_kept_and_can_fit_again():
    sheet = opened().play("place R3@0:2").play("place G1@1:0")
    wrong = sheet.correct(0, "place R1@0:0 R3@0:1")
    assert wrong.problems == {1: "That row would hold R3 twice."}
    assert (wrong.scores, len(wrong.history)) == (sheet.scores, 3)
    assert wrong.correct(0, "place R1@0:0 R2@0:1") == sheet
    assert not wrong.correct(1, "place R5@0:2").problems
    with pytest.raises(IllegalMove):
        wrong.correct(1, "place G5@0:2")


def test_a_saved_sheet_opens_again_with_its_hands_and_misfits(tmp_path):
    sheet = opened().play("place G2@1:1", hand=HAND).score(7).end()
    save(sheet, tmp_path / "a.json")
    assert load(tmp_path / "a.json") == sheet
    wrong = sheet.correct(0, "place R1@0:0 R3@0:1")
    save(wrong, tmp_path / "b.json")
    with pytest.warns(UserWarning, match="Turn 2 does not fit"):
        assert load(tmp_path / "b.json") == wrong


def test_the_frozen_sheet_still_opens():
    sheet = load(FROZEN)
    assert (sheet.names, sheet.first) == (("Ann", "Bén", "Cy"), 1)
    assert (sheet.scores, sheet.ending) == ((9, 2, 11), "went_out")
    assert catalog.to_json(catalog.read(FROZEN)) == json.loads(
        FROZEN.read_bytes()
    )


def test_any_damage_to_a_file_is_named_or_harmless():
    chance, junk = random.Random(1), [None, -1, 10**30, "x", [], {}, "end", 3]
    for _ in range(1000):
        data = json.loads(FROZEN.read_bytes())
        part = chance.choice([data, *data["moves"], *data["players"]])
        part[chance.choice([*part, "hand"])] = chance.choice(junk)
        try:
            sheet = catalog.parse(json.dumps(data).encode()).game
        except BadFile:
            continue
        assert [past.view(past.turn) for past in catalog.replay(sheet)]


def test_a_review_judges_the_turns_whose_hands_are_known():
    sheet = opened().play("place G2@1:1", hand=HAND).play("replace 2").score(7)
    report = review(sheet)
    judged = [turn["verdict"] != "unjudged" for turn in report["turns"]]
    assert judged == [False, True, False, False]
    assert [player["accuracy"] is None for player in report["players"]] == [
        True,
        False,
    ]
    assert "the rest are not judged" in report["method"]


def test_a_turn_with_its_hand_is_judged_as_in_the_game():
    game = list(random_game("qwirkle", "official", 2, seed=1))[3]
    from_sheet = review(sheet_of(game, with_hands=True))["turns"]
    pairs = zip(from_sheet, review(game)["turns"], strict=True)
    placed = [(a, b) for a, b in pairs if a["moves"][0].startswith("place")]
    assert placed
    assert all(ours == theirs for ours, theirs in placed)


@pytest.mark.parametrize("index", [0, 1, 8])
def test_turns_in_tiles_keep_their_points_after_one_that_stands(index):
    sheet = sheet_of(whole_game())
    points = sheet.entries[index].points
    stood = sheet.correct(index, f"score {points}")
    assert stood.problems == {}
    assert (stood.scores, stood.ending) == (sheet.scores, "went_out")
    again = stood.correct(index, sheet.entries[index].move)
    assert (again.problems, again.scores) == ({}, sheet.scores)
    assert again.before(-1).tally == sheet.before(-1).tally


def test_a_game_that_the_board_ended_stays_over_when_a_turn_stands():
    sheet = opened()
    while not sheet.is_over:
        sheet = sheet.play("replace 1")
    stood = sheet.correct(0, "score 3")
    assert (stood.ending, stood.scores) == ("stopped", (3, 0))


def test_going_out_takes_the_place_of_ending_by_hand():
    out = opened().score(7).end().correct(1, "score 7 out")
    assert (out.problems, len(out.entries)) == ({}, 2)
    assert (out.ending, out.scores) == ("went_out", (2, 13))


def test_a_sheet_with_a_turn_that_stands_is_saved_and_reviewed(tmp_path):
    sheet = opened().play("place G2@1:1", hand=HAND).play("place R3@0:2")
    sheet = sheet.play("place B1@-1:0", hand="G4 B1 B1 P6 Y3 Y4").end()
    stood = sheet.correct(2, "score 1")
    save(stood, tmp_path / "a.json")
    assert load(tmp_path / "a.json") == stood
    judged = [turn["verdict"] != "unjudged" for turn in review(stood)["turns"]]
    assert judged == [False, True, False, False]
