"""The analysis board: a position by taps, by paste and by link."""

import re

import pytest
from playwright.sync_api import expect

from parlour import qwirkle
from tests.support.people import link
from tests.support.screens import SIDEWAYS
from tests.support.server import Table
from tests.support.sheets import EXAMPLE, enter_hand, put_tile


def paste(device, text):
    device.use(device.button("Type or paste a position"))
    device.page.get_by_label("The position").fill(text)
    device.use(device.button("Show it"))


def best(device):
    return device(".moves button").first


def test_a_tapped_position_gets_the_library_s_move_and_has_a_link(screen):
    phone = screen(phone=True).open()
    phone.use(link(phone, "Analyse"))
    for placed in "R1@0:0", "R2@0:1", "G2@1:1", "G5@1:2":
        put_tile(phone, placed[3:], placed[:2])
    phone.use(phone.button("Scores"))
    phone.page.get_by_label("Your score").fill("12")
    phone.page.get_by_label("Opponent 1").fill("9")
    phone.use(phone.button("Done"))
    phone.use(phone.button("Enter the hand"))
    enter_hand(phone, ["R3", "G4", "B2", "B2", "P6", "Y1"])
    phone.use(phone.button("Done"))
    choices = qwirkle.analyse(qwirkle.position(EXAMPLE), seed=0)
    move = str(choices[0].move)
    expect(best(phone)).to_have_attribute("data-move", move)
    leads = {str(choice.move): choice.lead for choice in choices}
    last = phone(".moves button").last
    gap = leads[move] - leads[last.get_attribute("data-move")]
    (shown,) = re.findall(r"\u2212([\d.]+)", last.inner_text())
    assert float(shown) == pytest.approx(gap, abs=0.06)
    expect(phone(".ghost")).to_have_count(move.count("@"))
    other = screen().open(phone.page.url.partition("#")[2])
    expect(best(other)).to_have_attribute("data-move", move)


def test_one_s_own_move_is_compared_and_the_game_played_on(server, screen):
    phone = screen(phone=True).open("analyse")
    paste(phone, EXAMPLE.replace(".  ", "\t"))
    phone.use(phone.button("Try my own move"))
    put_tile(phone, "-1:0", "Y1")
    phone.use(phone.button("Compare"))
    expect(phone.button("Yours")).to_contain_text("2 points")
    phone.use(phone.button("Play on"))
    table = Table(server, phone.code())
    phone.play_qwirkle(table.truth(), "place R3@0:-1")
    phone.page.wait_for_function("() => document.body.innerText.includes('15')")
    assert table.look()["view"]["scores"][0] == 15
    assert "#analyse" not in phone.page.content()


def test_a_fault_is_marked_and_nothing_entered_is_lost(screen):
    phone = screen(phone=True).open("analyse")
    paste(phone, EXAMPLE.replace("12 9", "12 nine"))
    phone.shows("Line 2: 'nine'")
    phone.page.get_by_label("The position").fill(EXAMPLE.replace("G5", "G9"))
    phone.use(phone.button("Show it"))
    expect(phone("dialog")).to_have_count(0)
    phone.page.reload()
    phone.shows("'G9' is not a tile")
    expect(phone(".world .cell .tile")).to_have_count(3)
    phone.tap_near(phone(".outline.fault[data-cell='1:2']"))
    phone.use(phone.button("Change"))
    phone.use(phone(".picker [data-tile='B5']"))
    phone.shows("The tiles from 1:1 to 1:2 are neither")
    expect(phone(".outline.fault")).to_have_attribute("data-cell", "1:1")
    expect(phone(".outline.fault b")).to_have_count(0)
    phone.tap_near(phone(".world .cell:has(.blue)"))
    phone.use(phone.button("Remove"))
    expect(best(phone)).to_be_visible()
    phone.use(phone.button("Undo"))
    phone.shows("are neither")


def test_a_bare_grid_with_a_slip_loads_and_keeps_the_hand(screen):
    phone = screen(phone=True).open("analyse/official/R2_G4/12_9//")
    phone.use(phone.button("Link, paste or clear"))
    phone.use(phone.button("Type or paste"))
    phone.page.get_by_label("The position").fill("R1 R2 .\n. G22 G")
    phone.use(phone.button("Show it"))
    expect(phone("dialog")).to_have_count(0)
    # The link alone must hold it all.
    for device in phone, screen().open(phone.page.url.partition("#")[2]):
        expect(device(".outline.fault b")).to_have_text(["G22", "G"])
        expect(device(".world .cell .tile")).to_have_count(2)
        expect(device.button("Hand: red 4-star, green square")).to_be_visible()
        expect(device.button("Scores")).to_contain_text("12\u20139")


def test_what_was_entered_survives_a_reload_and_back(screen):
    phone = screen(phone=True).open()
    phone.use(link(phone, "Analyse"))
    paste(phone, EXAMPLE)
    phone.use(phone.button("Try my own move"))
    put_tile(phone, "-1:0", "Y1")
    phone.page.reload()
    expect(phone(".staged")).to_have_attribute("data-cell", "-1:0")
    expect(phone.button("Undo")).to_be_enabled()
    phone.page.go_back()
    phone.use(link(phone, "Analyse"))
    expect(phone(".world .cell:not(.ghost) .tile")).to_have_count(4)
    expect(phone.button("Hand: red diamond")).to_be_visible()


def test_words_stay_in_the_box_and_a_link_can_be_pasted(screen):
    phone = screen(phone=True).open("analyse")
    paste(phone, "red circle")
    expect(phone("dialog")).to_contain_text("'red' is not a tile")
    address = f"{phone.url}#analyse/official/R2/0_0//R1r0c0"
    phone.page.get_by_label("The position").fill(address)
    phone.use(phone.button("Show it"))
    expect(phone.button("Hand: red 4-star")).to_be_visible()


def test_a_swap_of_six_tiles_leaves_its_points_in_sight(screen):
    phone = screen(phone=True)
    phone.page.set_viewport_size(SIDEWAYS)
    swap = {"move": "replace R3 G4 B2 B2 P6 Y1", "lead": 0, "chance": 0.5}
    answer = {"choices": [swap | {"points": 0}]}
    phone.page.route("**/analyse", lambda route: route.fulfill(json=answer))
    phone.open("analyse/official/R3_G4_B2_B2_P6_Y1/12_9//R1r0c0")
    tiles = phone(".moves .grow")
    expect(tiles.locator(".mini")).to_have_count(6)
    assert tiles.evaluate("box => box.scrollWidth <= box.clientWidth")
