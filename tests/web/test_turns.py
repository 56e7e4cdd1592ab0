"""Turns that are not plain: opening, being stuck, passing and going out."""

import pytest
from playwright.sync_api import expect

from parlour.qwirkle.rules import BASE_SIZE, FINISH_BONUS
from tests.support.games import built
from tests.support.people import take_hint
from tests.support.reviews import table_of
from tests.support.server import until
from tests.support.sweeps import long

MISFITS = "Y5 P6 O4 Y6 O5 P4"
FITS = "R3 R4 R5 R6 G1 B1"


def seated(server, screen, game, *, phone=True, **setup):
    """Return a table at `game`, and the screen of the seat to move."""
    table = table_of(server, game, **setup)
    person = screen(phone).sit(table, game.turn)
    person.guided()
    return table, person


def last_move(table, count=1):
    until(lambda: len(table.truth().history) == count)
    return str(table.truth().history[-1].move)


def tap_beside(phone, tile, down, across):
    """Tap so many cells from a tile or a spot, once the board is still."""
    phone.settle()
    side = tile.bounding_box()["width"]
    phone.tap_near(tile, across * side, down * side)


def test_with_no_tile_that_fits_it_says_to_swap(server, screen):
    game = built("R1@0:0 R2@0:1", MISFITS, FITS, bag=FITS)
    table, desk = seated(server, screen, game, phone=False)
    desk.shows("No tile fits. Swap some for new ones.")
    desk.use(desk.button("Swap tiles"))
    desk.pick("Y5")
    expect(desk.button("Swap 1 tile")).to_be_enabled()
    desk.page.keyboard.press("Shift+P")
    assert last_move(table) == "replace Y5"
    expect(desk(".side .entry")).to_contain_text("swapped 1")


@pytest.mark.parametrize("rules", ["official", "base"])
def test_with_an_empty_bag_too_it_says_to_pass(server, screen, rules):
    game = built("R1@0:0 R2@0:1", MISFITS, FITS, rules=rules)
    _, phone = seated(server, screen, game)
    phone.shows("No tile fits and the bag is empty, so pass.")
    phone.use(phone.button("Pass"))
    phone.use(phone.button("Yes, pass"))
    expect(phone(".chips")).to_contain_text("passed")


def test_a_swap_is_a_pass_only_once_the_bag_is_empty(server, screen):
    game = built("R1@0:0 R2@0:1", FITS, FITS, bag="G3", rules="base")
    game = game.play("replace R6").play("place R3@0:2")
    table, desk = seated(server, screen, game, phone=False, hints=True)
    expect(desk.button("Swap")).to_have_count(0)
    hint = {"version": 0, "move": "replace R4"}
    desk.page.route("**/hint", lambda route: route.fulfill(json=hint))
    take_hint(desk)
    desk.shows("Hint: pass.")
    expect(desk.button("Pass")).to_be_focused()
    before = desk.rack()
    desk.use(desk.button("Pass"))
    desk.use(desk.button("Yes, pass"))
    assert last_move(table, 3).startswith("replace")
    expect(desk(".entry .grow")).to_have_text(["passed", "R", "swapped 1"])
    expect(desk("[role=status]")).to_contain_text("A passed.")
    assert desk.rack() == before


@pytest.mark.parametrize("corner", [long(0), BASE_SIZE - 1])
def test_the_edge_of_the_board_is_drawn(server, screen, corner):
    game = built(f"R1@{corner}:{corner}", FITS, FITS, bag=FITS, rules="base")
    _, phone = seated(server, screen, game)
    tile = phone(".world .cell").first
    phone.settle()
    rim, box = tile.evaluate(
        "tile => [document.querySelector('.rim'), tile]"
        ".map(each => each.getBoundingClientRect().toJSON())"
    )
    side = box["width"]
    assert side > 30
    for axis in ("x", "y"):
        assert box[axis] - rim[axis] == pytest.approx(corner * side, abs=1)
    assert rim["width"] == pytest.approx(BASE_SIZE * side, abs=1)
    phone.pick("R3")
    tap_beside(phone, tile, 0, 2 if corner else -2)
    phone.shows("That cell is off the board.")


@pytest.mark.parametrize("bonus", [True, False])
def test_going_out_names_its_bonus_if_it_has_one(server, screen, bonus):
    game = built("R1@0:0 R2@0:1", "R3", FITS, finish_bonus=bonus)
    _, phone = seated(server, screen, game)
    phone.pick("R3")
    phone.put("0:2")
    phone.shows("Going out ends the game")
    note = f"with {FINISH_BONUS} for going out"
    play = phone.button(f"Play for {9 if bonus else 3} points")
    assert (note in play.text_content()) == bonus
    phone.use(play)
    expect(phone(".ending")).to_contain_text("A went out")
    named = f"a bonus of {FINISH_BONUS} points"
    assert (named in phone(".ending").text_content()) == bonus
    for where in (".chips", ".side .entry"):
        expect(phone(where)).to_contain_text(note if bonus else "went out")


def test_an_opening_goes_anywhere_and_either_way(server, screen):
    game = built("", "R1 R2 R3 G5 B6 Y4", FITS, bag=FITS)
    table, phone = seated(server, screen, game)
    phone.pick("G5")
    phone.shows("The green 6-star is not part of a set of 3.")
    phone.pick("R2")
    tap_beside(phone, phone(".target"), -2, 2)
    expect(phone(".staged")).to_have_attribute("data-cell", "-2:2")
    phone.shows("Add 2 more tiles of the set, across or down.")
    phone.pick("R1")
    expect(phone(".target")).to_have_count(4)
    phone.put("-1:2")
    phone.pick("R3")
    expect(phone(".target")).to_have_count(2)
    tap_beside(phone, phone(".staged").first, 0, 2)
    phone.shows("must all go in one row or one column")
    phone.put("-3:2")
    phone.use(phone.button("Play for 3 points"))
    assert last_move(table) == "place R3@-3:2 R2@-2:2 R1@-1:2"


@pytest.mark.parametrize("shown", [True, False])
def test_the_unseen_tiles_show_only_if_the_table_chose(server, screen, shown):
    table = server.table("qwirkle", show_unseen=shown)
    desk = screen().sit(table, 0)
    expect(desk(".side .log")).to_be_visible()
    expect(desk(".census")).to_have_count(int(shown))


@pytest.mark.parametrize(
    ("hint", "words", "button"),
    [
        ("place R3@0:2", "Hint: place red diamond.", "Play for 3"),
        ("replace R6 G1", "Hint: swap red clover and green circle.", "Swap 2"),
    ],
)
def test_a_hint_uses_the_buttons_words_and_leaves_the_focus_on_one(
    server, screen, hint, words, button
):
    game = built("R1@0:0 R2@0:1", FITS, FITS, bag=FITS)
    table, desk = seated(server, screen, game, phone=False, hints=True)
    answer = {"version": 0, "move": hint}
    desk.page.route("**/hint", lambda route: route.fulfill(json=answer))
    take_hint(desk)
    desk.shows(words)
    expect(desk.button(button)).to_be_focused()
    desk.page.keyboard.press("Enter")
    assert sorted(last_move(table).split()) == sorted(hint.split())
    expect(desk(".slot").first).to_be_focused()


def test_a_staged_tile_can_be_dragged_again(server, screen):
    game = built("R1@0:0 R2@0:1", FITS, FITS, bag=FITS)
    _, phone = seated(server, screen, game)
    phone.pick("R3")
    phone.put("0:2")
    staged, first = phone(".staged"), phone(".world .cell").first
    phone.settle()
    (x, y), side = phone.middle(first), first.bounding_box()["width"]
    # The tile rides 44 px above the finger.
    phone.swipe((phone.middle(staged), (x - side, y + 44)))
    expect(staged).to_have_attribute("data-cell", "0:-1")
    expect(phone.button("Fit the board")).to_have_count(0)
    phone.settle()
    phone.swipe((phone.middle(staged), (x, y - 2 * side + 44)))
    phone.shows("A tile must touch one that is already down.")
    expect(staged).to_have_attribute("data-cell", "0:-1")
    phone.swipe((phone.middle(staged), phone.middle(phone(".slot").last)))
    expect(staged).to_have_count(0)
    assert phone.rack()[-1] == "R3"


def test_a_mouse_moves_a_staged_tile_without_taking_it_back(server, screen):
    game = built("R1@0:0 R2@0:1", FITS, FITS, bag=FITS)
    _, desk = seated(server, screen, game, phone=False)
    desk.pick("R3")
    desk.put("0:2")
    desk(".staged").hover()
    desk.page.mouse.down()
    desk(".world .cell").first.hover(force=True)
    desk(".target[data-cell='1:0']").hover()
    desk.page.mouse.up()
    expect(desk.button("Play for 2 points")).to_be_enabled()
    expect(desk(".staged")).to_have_attribute("data-cell", "1:0")


def test_a_reload_keeps_each_racks_order_in_bounded_storage(server, screen):
    game = built("R1@0:0 R2@0:1", FITS, MISFITS, bag=FITS)
    table, desk = table_of(server, game), screen().open()
    old = [{"name": f"OLD{n}/0", "tiles": ["R1"]} for n in range(100)]
    desk.page.evaluate(
        "old => localStorage['parlour.1.racks'] = JSON.stringify(old)", old
    )
    desk.sit(table, 0).guided()
    desk(".slot").first.press("Shift+ArrowRight")
    until(lambda: desk.rack() == ["R4", "R3", "R5", "R6", "G1", "B1"])
    table.move(0, "place R5@0:2")
    order = ["R4", "R3", "R6", "G1", "B1", "R3"]
    until(lambda: desk.rack() == order)
    desk.page.reload()
    assert until(desk.rack) == order
    kept = desk.page.evaluate("JSON.parse(localStorage['parlour.1.racks'])")
    assert len(kept) == 24
    desk.sit(table_of(server, game), 0).guided()
    assert desk.rack() == FITS.split()


def test_a_first_card_can_be_unchosen_under_both_at_once(server, screen):
    table = server.table(rules="base")
    phone = screen(phone=True)
    with phone.page.expect_response("**/guide"):
        phone.sit(table, 0).has_turn()
    for chosen in (1, 0):
        phone.flip(0)
        expect(phone(".chosen")).to_have_count(chosen)
    phone.flip(1)
    phone.flip(2)
    assert last_move(table) == "flip 1 2"
