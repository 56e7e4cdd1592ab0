"""Puzzles in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from parlour import load, qwirkle
from parlour.qwirkle.tile_names import named
from parlour.review.qwirkle.puzzles.shipped import shipped
from parlour.services.puzzles.schedule import RETURN_DAYS
from tests.support.games import DATA
from tests.support.people import arrive, link
from tests.support.puzzles import player_who_erred, player_with_puzzle
from tests.support.reviews import missed_qwirkle, table_of
from tests.support.screens import SIDEWAYS, UPRIGHT, Screen, is_accessible
from tests.support.server import good_move
from tests.support.sweeps import long


@pytest.mark.parametrize("size", [UPRIGHT, long(SIDEWAYS)])
def test_a_wrong_try_is_shown_why_and_a_right_one_leads_on(screen, size):
    puzzle = next(each for each in shipped() if each.kind == "safe")
    greedy = max(puzzle.view.legal_moves(), key=puzzle.view.points)
    person = screen(phone=True, viewport=size).open(f"puzzle/{puzzle.id}")
    expect(person.page.get_by_text(str(puzzle.task))).to_be_in_viewport()
    is_accessible(person)
    person.play_qwirkle(puzzle.game, str(greedy))
    person.shows("Left a Qwirkle open")
    expect(person(".following")).to_be_in_viewport()
    is_accessible(person)
    person.use(person.button("Try again"))
    person.play_qwirkle(puzzle.game, puzzle.answers[0])
    person.shows("Solved!")
    person.shows("come back on a later day")
    person.use(link(person, "Next puzzle"))
    expect(person.page).to_have_url(re.compile(f"#puzzle/(?!{puzzle.id})"))


def test_a_solved_puzzle_stays_solved_and_the_level_is_in_sight(screen):
    puzzle = easiest()
    person = screen(phone=True).open(f"puzzle/{puzzle.id}")
    expect(person.page.get_by_text("Your level is")).to_be_in_viewport()
    person.play_qwirkle(puzzle.game, puzzle.answers[0])
    person.shows("You have solved 1 puzzle")
    person.page.reload()
    expect(person.page.get_by_text("Solved ✓")).to_be_in_viewport()
    person.use(person.button("Show the answer"))
    person.shows("An answer")
    height = "(e, part) => +getComputedStyle(e, part).zIndex"
    ring = person(".cell.marked").first.evaluate(height, "::after")
    frame = person(".outline.fact").first.evaluate(height)
    assert ring > frame
    expect(person.page.get_by_text("come back")).to_have_count(0)


def test_a_newcomer_can_give_up_on_the_day_s_puzzle(screen):
    person = screen(phone=True).open()
    person.use(link(person, re.compile("Today.s puzzle")))
    person.use(person.button("Show the answer"))
    person.shows("An answer")
    expect(person(".cell.marked").first).to_be_in_viewport()
    person.open("puzzle/unknown").shows("no such puzzle")


def test_a_missed_pair_comes_back_as_a_puzzle(server, screen):
    game = load(DATA / "review" / "pairs.json")
    player, puzzle = player_who_erred(server, game, game.winners[0])
    person = arrive(screen(phone=True), player)
    person.use(link(person, re.compile("^Puzzles$")))
    person.shows("From your game")
    expect(person.page).to_have_url(re.compile(f"{puzzle}$"))
    known = person(".place").evaluate_all(
        """all => all.map(card =>
          card.dataset.notes && card.ariaLabel.split(", ")[1])"""
    )
    twin = next(face for face in known if face and known.count(face) == 2)
    for card, face in enumerate(known):
        if face == twin:
            person.flip(card)
    person.shows("Solved!")
    person.shows("in your game: Missed a pair")


def test_an_answer_that_is_a_swap_shows_its_tiles(server, screen):
    game = qwirkle.new_game(["A", "B"], rules="base", seed=1)
    tile = game.view(0).hand[0]
    game = game.play(good_move(game))
    player, puzzle = player_with_puzzle(server, game, f"replace {tile}")
    person = arrive(screen(phone=True), player).open(f"puzzle/{puzzle}")
    person.use(person.button("Show the answer"))
    answer = person(".verdict .spread")
    expect(answer).to_contain_text("Swap")
    expect(answer.get_by_role("img")).to_have_accessible_name(
        str(named([tile]))
    )
    expect(answer).to_be_in_viewport()


def test_a_review_offers_puzzles_only_to_the_player_who_erred(server, screen):
    erring, watching = map(server.player, "AB")
    table = table_of(server, missed_qwirkle(), claims={0: erring})

    def offer_to(player):
        person = arrive(screen(phone=True), player).open(table.code)
        with person.page.expect_response("**/me/puzzles/reviews/*") as asked:
            person.use(person.button("Review the game"))
        asked.value.finished()
        person.use(person.button("Next turn"))
        person.shows("Turn 1 of")
        return person, person.button("Your clear mistakes, as puzzles")

    expect(offer_to(watching)[1]).to_have_count(0)
    person, offer = offer_to(erring)
    person.use(offer)
    person.shows("From your game")


def test_a_slow_puzzle_says_that_it_is_coming(server, screen):
    # Making a player on the way would have the page ask a second time.
    person, held = arrive(screen(phone=True), server.player("Ann")), []
    person.page.route("**/api/me/puzzles", lambda route: held.append(route))
    with person.page.expect_request("**/api/me/puzzles"):
        person.open("puzzle/today")
    person.shows("Loading")
    held[0].continue_()
    expect(person(".rack")).to_be_visible()


def easiest():
    return next(each for each in shipped() if each.level == 1)


def play_as(person, token):
    """Make a player the active one, from another tab of the same device."""
    with person.page.context.new_page() as tab:
        arrive(Screen(tab, person.url, person.phone), token)


def solved_by(server, player):
    return server.me(player, "/puzzles").json()["solved"]


def test_a_result_goes_to_whoever_is_playing_now(server, screen):
    ann, ben, puzzle = server.player("Ann"), server.player("Ben"), easiest()
    person = arrive(screen(phone=True), ann).open(f"puzzle/{puzzle.id}")
    person.use(person.button("Show the answer"))
    person.shows("come back on a later day")
    play_as(person, ben)
    person.play_qwirkle(puzzle.game, puzzle.answers[0])
    person.shows("You have solved 1 puzzle")
    assert (solved_by(server, ann), solved_by(server, ben)) == (0, 1)


def test_an_own_puzzle_is_shown_only_to_its_player(server, screen):
    game = qwirkle.new_game(["A", "B"], rules="base", seed=1)
    move = str(good_move(game))
    owner, puzzle = player_with_puzzle(server, game.play(move), move)
    person = arrive(screen(phone=True), owner).open(f"puzzle/{puzzle}")
    person.guided()
    play_as(person, server.player("Ben"))
    person.shows("opens only for that player")
    expect(person(".rack")).to_have_count(0)
    person.use(person.button("Switch to A"))
    person.guided()


def test_a_review_s_puzzles_go_when_another_plays(server, screen):
    erring = server.player("A")
    table = table_of(server, missed_qwirkle(), claims={0: erring})
    person = arrive(screen(phone=True), erring).open(table.code)
    person.use(person.button("Review the game"))
    expect(person.button("as puzzles")).to_be_visible()
    play_as(person, server.player("Ben"))
    expect(person.button("as puzzles")).to_have_count(0)


def test_a_try_whose_answer_is_lost_is_shown_solved(server, screen, network):
    ann, puzzle = server.player("Ann"), easiest()
    person = arrive(screen(phone=True, network=network), ann)
    network.lose_answer("/try$")
    person.open(f"puzzle/{puzzle.id}")
    person.play_qwirkle(puzzle.game, puzzle.answers[0])
    person.shows("Solved!")
    person.shows("You have solved 1 puzzle")
    assert (len(network.lost), solved_by(server, ann)) == (1, 1)


def test_giving_up_counts_once_and_shows_the_answer(server, screen, network):
    ann, puzzle = server.player("Ann"), easiest()
    person = arrive(screen(phone=True, network=network), ann)
    network.lose_answer("/give-up$")
    person.open(f"puzzle/{puzzle.id}").guided()
    person.double_tap(person.button("Show the answer"))
    person.shows("An answer")
    seen = server.http.get(
        f"/api/puzzles/{puzzle.id}", headers={"Authorization": f"Bearer {ann}"}
    )
    assert seen.json()["result"]["returns_in_days"] == RETURN_DAYS[0]
    assert len(network.lost) == 1
