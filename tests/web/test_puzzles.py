"""Puzzles in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from parlour import load
from parlour.review.qwirkle.puzzles.shipped import shipped
from tests.support.games import DATA
from tests.support.people import arrive, link
from tests.support.puzzles import player_who_erred
from tests.support.screens import SIDEWAYS, UPRIGHT, is_accessible


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_a_wrong_try_is_shown_why_and_a_right_one_leads_on(screen, size):
    puzzle = next(each for each in shipped() if each.kind == "safe")
    greedy = max(puzzle.view.legal_moves(), key=puzzle.view.points)
    person = screen(phone=True, viewport=size).open(f"puzzle/{puzzle.id}")
    expect(person.page.get_by_text(puzzle.task)).to_be_in_viewport()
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
    person.use(link(person, "One for me"))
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


def test_a_slow_puzzle_says_that_it_is_coming(screen):
    person, held = screen(phone=True), []
    person.page.route("**/api/me/puzzles", lambda route: held.append(route))
    with person.page.expect_request("**/api/me/puzzles"):
        person.open("puzzle/today")
    person.shows("Loading")
    held[0].continue_()
    expect(person(".rack")).to_be_visible()
