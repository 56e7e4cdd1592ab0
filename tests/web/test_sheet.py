"""Keeping the score of a real game on a phone, while others watch."""

import re

import pytest
from playwright.sync_api import expect

from parlour import catalog
from parlour.qwirkle.bots import play_batch
from parlour.qwirkle.notation import tiles_of
from tests.support.people import arrive, link
from tests.support.screens import AXE, DOUBLE_TAP_MS, OVERFLOW, SIDEWAYS, SMALL
from tests.support.server import FROZEN
from tests.support.sheets import (
    Sheet,
    correct,
    enter_hand,
    enter_turn,
    keeping,
    put_tile,
    scores,
    spot,
    type_score,
)

NAMES = ["Ann", "Ben", "Cy", "Di"]
OPENING = "place R1@0:0 R2@0:1"
HAND = ["R3", "R4", "R5", "R6", "G1", "B5"]
COUNT_TAPS = "() => { window.taps = 0; onpointerdown = () => window.taps++ }"


@pytest.mark.long
def test_a_whole_game_of_four_takes_two_taps_a_tile_and_one(server, screen):
    (game,) = play_batch(["medium"] * 4, "official", range(1), replayed=1).games
    positions, phone = list(catalog.replay(game)), screen(phone=True)
    sheet = keeping(server, phone, NAMES, first=positions[0].turn)
    for number, step in enumerate(game.history):
        phone.page.evaluate(COUNT_TAPS)
        enter_turn(phone, positions[number].position.board, step.move)
        phone.at_version(number + 1)
        assert phone.page.evaluate("taps") <= 2 * len(tiles_of(step.move)) + 1
    scores(phone, *game.scores)
    phone.shows("went out, for 6 points more")
    assert sheet.look()["winners"] == list(game.winners)


@pytest.mark.site_slice
def test_points_from_the_home_page_with_a_correction(server, screen):
    phone = screen(phone=True).open()
    phone.use(link(phone, "Keep score"))
    phone.page.get_by_placeholder("Player 1").fill("<b>Ann")
    phone.use(phone.button("Start the sheet"))
    type_score(phone, "14")
    phone.settle()
    phone.page.touchscreen.tap(
        *(twice := phone.middle(phone.button("Qwirkle")))
    )
    phone.page.touchscreen.tap(*twice)
    type_score(phone, "3", "Qwirkle")
    scores(phone, 29, 12)
    phone.use(phone.button("Turn 1, <b>Ann: 14 points"))
    phone.use(phone.button("Correct it"))
    type_score(phone, "4")
    scores(phone, 19, 12)
    phone.use(phone.button("Undo"))
    scores(phone, 29, 12)
    phone.use(phone.button("Redo"))
    scores(phone, 19, 12)
    type_score(phone, "2", "Went out")
    phone.shows("Player 2 wins")
    phone.page.go_back()
    expect(phone(".games .resume")).to_contain_text("score sheet · Finished 19")


@pytest.mark.not_on_site("The site has no network to lose.")
def test_turns_typed_with_no_network_arrive_once_after_a_reload(server, screen):
    phone = screen(phone=True)
    sheet = keeping(server, phone, mode="points")

    def lose_the_answer(route):
        sheet.call("/turns", body=route.request.post_data_json)
        route.abort()

    phone.page.route("**/turns", lose_the_answer)
    for digits in "5", "7", "11":
        type_score(phone, digits)
    phone.shows("3 changes will be sent")
    scores(phone, 16, 7)
    phone.page.reload()
    scores(phone, 16, 7)
    phone.page.unroute("**/turns")
    phone.at_version(3)
    assert sheet.look()["scores"] == [16, 7]


@pytest.mark.parametrize("blocked", ["pulse", "socket"])
def test_a_watcher_follows_by_socket_or_by_polling(server, screen, blocked):
    sheet, phone = Sheet(server, mode="points"), screen(phone=True)
    if blocked == "socket":
        phone.page.route_web_socket("**/live", lambda route: route.close())
    else:
        phone.page.route("**/pulse", lambda route: route.abort())
    phone.open(f"sheet/{sheet.code}").at_version(0)
    sheet.write("score 5", "score 7")
    scores(phone, 5, 7)
    # Claiming a seat makes a player, whose token the page then follows with.
    phone.use(phone.button("Claim my seat"))
    phone.use(phone.page.get_by_role("dialog").locator("li button").last)
    phone.shows("Ben (you)")
    sheet.write("score 1")
    scores(phone, 6, 7)
    phone.shows("Ben (you)")


def test_an_illegal_play_is_explained_and_may_stand(server, screen):
    phone = screen(phone=True)
    keeping(server, phone).write(OPENING)
    phone.at_version(1)
    put_tile(phone, "0:2", "G5", offered=False)
    phone.shows("With green 6-star, that row would be neither")
    phone.page.reload()
    expect(phone(".outline.fault")).to_have_attribute("data-cell", "0:2")
    phone.use(phone.button("Let it stand"))
    phone.use(phone.button("Carry on in points"))
    type_score(phone, "3")
    type_score(phone, "4")
    scores(phone, 6, 3)


def test_a_turn_that_no_longer_fits_is_shown_and_mended(server, screen):
    phone = screen(phone=True)
    keeping(server, phone).write(OPENING, "place R3@0:2")
    phone.at_version(2)
    phone.use(phone.button("Turns"))
    phone.use(phone.button("Turn 1,"))
    phone.use(phone.button("Correct it"))
    phone.settle()
    place = phone.middle(phone.button("Take back red 4-star"))
    phone.press_twice(place, place)
    expect(spot(phone, "0:1")).to_be_attached()
    # The spot is where the tile was, so a quick tap would be a double one.
    phone.page.wait_for_timeout(DOUBLE_TAP_MS)
    expect(phone(".picker")).to_have_count(0)
    put_tile(phone, "0:1", "R3")
    phone.use(phone.button("Score 2"))
    phone.shows("Turn 2 no longer fits")
    phone.use(phone.button("Show"))
    phone.use(phone.button("Correct it"))
    phone.use(phone.button("Clear"))
    put_tile(phone, "0:2", "R2")
    phone.use(phone.button("Score 3"))
    expect(phone(".alerts")).to_be_empty()
    scores(phone, 2, 3)


@pytest.mark.long
def test_a_hand_gets_advice_and_then_a_review(server, screen):
    phone, watcher = screen(phone=True), screen()
    sheet = keeping(server, phone)
    sheet.write(OPENING)
    watcher.open().page.get_by_label("table code").fill(sheet.code.lower())
    watcher.use(watcher.button("Join"))
    watcher.use(watcher.button("Claim my seat"))
    watcher.use(watcher.button("I am Ben"))
    watcher.shows("Ben (you)")
    phone.at_version(1)
    phone.use(phone.button("Advice"))
    enter_hand(phone, HAND)
    phone.use(phone.button("Show the best moves"))
    expect(phone(".moves button").first).to_contain_text("12 points")
    expect(phone(".ghost")).not_to_have_count(0)
    phone.use(phone.button("Hide the advice"))
    put_tile(phone, "1:0", "G1")
    phone.use(phone.button("Score 2"))
    scores(watcher, 2, 2)
    assert "6-star" not in watcher.page.content()
    sheet.write("end")
    phone.use(phone.button("Review the game"))
    phone.shows("1 of 2 turns had their hand and tiles entered")
    for _ in range(2):
        phone.use(phone.button("Next turn"))
    phone.use(link(phone, "Analyse"))
    expect(phone(".moves button").first).to_contain_text("12 points")


def test_a_sheet_is_saved_and_opened_again(server, screen):
    phone = screen(phone=True)
    sheet = keeping(server, phone)
    sheet.write(OPENING)
    phone.use(phone.button("Menu"))
    with phone.page.expect_download() as saved:
        phone.use(phone.button("Save as a file"))
    other = screen().open("sheet")
    other("input[type=file]").set_input_files(saved.value.path())
    scores(other, 2, 0)
    expect(other.page).not_to_have_url(re.compile(sheet.code))
    other.open(sheet.code).shows("Ben’s turn")  # noqa: RUF001


@pytest.mark.parametrize("mode", ["points", "tiles"])
def test_it_fits_a_phone_both_ways_and_is_accessible(server, screen, mode):
    phone = screen(phone=True, bypass_csp=True)
    keeping(server, phone, [n * 8 for n in NAMES], mode=mode).write(OPENING)
    phone.at_version(1)
    phone.page.add_script_tag(content=AXE.read_text(encoding="utf-8"))
    for _ in range(2):
        found = phone.page.evaluate("axe.run()")["violations"]
        assert [each["id"] for each in found] == []
        assert phone.page.evaluate(SMALL) == phone.page.evaluate(OVERFLOW) == []
        for button in phone(".desk button").all():
            expect(button).to_be_in_viewport(ratio=0.99)
        phone.page.set_viewport_size(SIDEWAYS)


def test_a_turn_entered_twice_or_forgotten_and_a_wrong_name(server, screen):
    phone = screen(phone=True)
    sheet = keeping(server, phone, mode="points")
    sheet.write("score 1", "score 1", "score 2")
    phone.use(phone.button("Turn 2, Ben"))
    phone.use(phone.button("Remove it"))
    scores(phone, 1, 2)
    phone.use(phone.button("Turn 2, Ben"))
    phone.use(phone.button("Add one before"))
    type_score(phone, "7")
    scores(phone, 3, 7)
    phone.use(phone.button("Menu"))
    phone.page.get_by_label("Names").click()
    phone.page.get_by_label("Player 2").fill("Benny")
    phone.use(phone.button("Save the names"))
    expect(phone(".totals")).to_contain_text("Benny")


def test_advice_is_played_in_a_tap_and_the_rest_of_the_hand_is_kept(
    server, screen
):
    phone = screen(phone=True)
    sheet = keeping(server, phone)
    sheet.write(OPENING)
    phone.at_version(1)
    phone.use(phone.button("Advice"))
    enter_hand(phone, HAND)
    phone.use(phone.button("Show the best moves"))
    expect(phone(".moves button:has-text('12 points')")).to_have_count(1)
    phone.use(phone.button("Played this"))
    scores(phone, 2, 12)
    phone.at_version(2)
    sheet.write("replace 1")
    phone.at_version(3)
    phone.use(phone.button("Advice"))
    phone.shows("Pick 4 more tiles")


def test_a_saved_sheet_opens_as_one_from_the_home_page(screen):
    phone = screen(phone=True).open()
    phone.use(link(phone, "Open a file"))
    phone("input[type=file]").set_input_files(FROZEN / "deck-1.zip")
    phone.shows("opens under")
    phone("input[type=file]").set_input_files(FROZEN / "sheet-1.json")
    scores(phone, 9, 2, 11)


def test_correcting_an_old_turn_keeps_this_turn_s_hand_and_tiles(
    server, screen
):
    phone = screen(phone=True)
    sheet = keeping(server, phone)
    sheet.write(OPENING)
    phone.at_version(1)
    phone.use(phone.button("Advice"))
    enter_hand(phone, HAND)
    phone.use(phone.button("Keep it for the review"))
    put_tile(phone, "0:2", "R3")
    for ending in "Cancel", "Score 3":
        phone.use(phone.button("Turns"))
        correct(phone, 1)
        put_tile(phone, "0:-1", "R6")
        phone.page.reload()
        phone.use(phone.button(ending))
        phone.shows("Hand ✓")
        expect(phone(".staged")).to_have_attribute("data-cell", "0:2")
    phone.use(phone.button("Score 4"))
    phone.at_version(3)
    assert sheet.look()["turns"][1]["hand"] == HAND


def test_a_draft_is_no_other_player_s_after_an_undo(server, screen):
    phone = screen(phone=True)
    keeping(server, phone, mode="points").write("score 5")
    phone.at_version(1)
    phone.use(phone(".keypad").get_by_role("button", name="7", exact=True))
    phone.use(phone.button("Undo"))
    expect(phone("output")).to_have_text("Ann–")  # noqa: RUF001
    type_score(phone, "6")
    expect(phone("output")).to_have_text("Ben7")
    type_score(phone, "1")
    phone.use(phone(".keypad").get_by_role("button", name="8", exact=True))
    phone.use(phone.button("Turn 1,"))
    phone.use(phone.button("Remove it"))
    expect(phone("output")).to_have_text("Ben8")
    phone.use(phone.button("Undo"))
    expect(phone("output")).to_have_text("Ann8")


def test_a_turn_that_does_not_suit_its_hand_comes_back(server, screen):
    phone = screen(phone=True)
    sheet = keeping(server, phone)
    sheet.write(OPENING)
    phone.at_version(1)
    phone.use(phone.button("Advice"))
    enter_hand(phone, HAND)
    phone.use(phone.button("Keep it for the review"))
    put_tile(phone, "1:0", "Y1")
    phone.use(phone.button("Score 2"))
    phone.shows("That does not suit the hand")
    phone.use(phone.button("Forget the hand"))
    phone.use(phone.button("Score 2"))
    phone.at_version(2)
    assert sheet.look()["turns"][1]["move"] == "place Y1@1:0"


def test_an_early_turn_may_stand_and_no_later_one_turns_red(server, screen):
    phone = screen(phone=True)
    keeping(server, phone).write(OPENING, "place R3@0:2", "place R4@0:3")
    phone.at_version(3)
    phone.use(phone.button("Turns"))
    correct(phone, 1)
    put_tile(phone, "0:2", "G5", offered=False)
    phone.use(phone.button("Let it stand"))
    phone.use(phone.button("Carry on in points"))
    type_score(phone, "3")
    phone.at_version(4)
    scores(phone, 7, 3)
    expect(phone(".misfit")).to_have_count(0)


def test_correcting_the_last_turn_leaves_the_game_over(server, screen):
    phone = screen(phone=True)
    sheet = keeping(server, phone, mode="points")
    sheet.write("score 5", "score 2", "end")
    for key, version in ("Went out", 4), ("Enter", 5):
        correct(phone, 2)
        type_score(phone, str(version), key)
        phone.at_version(version)
        phone.shows("Ben went out")
        scores(phone, 5, version + 6)
        expect(phone(".alerts")).to_be_empty()
    correct(phone, 2)
    phone.use(phone.button("Ben did not go out"))
    type_score(phone, "1")
    phone.at_version(6)
    assert sheet.look()["status"] == "playing"


def test_ending_the_game_asks_before_it_shows_the_hands(server, screen):
    phone = screen(phone=True)
    sheet = keeping(server, phone)
    sheet.write(OPENING)
    phone.at_version(1)
    for answer in "Go back", "End the game":
        phone.use(phone.button("Menu"))
        phone.double_tap(phone.button("End the game here"))
        phone.shows(
            "the bonus" if phone.is_site else "every hand that was entered"
        )
        assert sheet.look()["status"] == "playing"
        phone.use(phone.button(answer))
    phone.at_version(2)
    phone.shows("Ann wins")


def test_watchers_are_led_to_the_next_sheet_unless_they_come_late(
    server, screen
):
    phone, tv, bens = screen(phone=True), screen(), screen(phone=True)
    sheet, ben = keeping(server, phone, mode="points"), server.player("Ben")
    sheet.call("/seats/1/claim", ben, {})
    sheet.write("score 5 out")
    for watcher in tv, arrive(bens, ben):
        watcher.open(f"sheet/{sheet.code}").shows("Ann wins")
    phone.double_tap(phone.button("New game"))
    for each in phone, tv, bens:
        each.at_version(0)
        assert each.page.url.endswith(sheet.look()["next"])
    assert len(server.me(ben).json()["tables"]) == 2
    tv.page.go_back()
    tv.shows("Ann wins")
    tv.use(tv.button("Go to the next game"))
    tv.at_version(0)


def test_another_player_of_the_device_is_offered_a_switch(server, screen):
    phone = screen(phone=True)
    sheet = keeping(server, phone)
    sheet.write(OPENING)
    phone.at_version(1)
    phone.use(phone.button("Advice"))
    enter_hand(phone, HAND[:2])
    ben = server.player("Ben")
    sheet.call("/seats/1/claim", ben, {})
    arrive(phone, ben).open(f"sheet/{sheet.code}")
    phone.use(phone.button("Advice"))
    phone.shows("Pick 6 more tiles")
    phone.use(phone.button("Close"))
    expect(phone.button("Undo")).to_have_count(0)
    phone.use(phone.button("Switch to Ann"))
    expect(phone.button("Undo")).to_be_enabled()
    phone.use(phone.button("Advice"))
    phone.shows("Pick 4 more tiles")


def test_typed_names_outlast_a_reload_and_make_one_sheet(
    server, screen, network
):
    phone, ann = screen(phone=True, network=network), server.player("Ann")
    arrive(phone, ann).open("sheet")
    phone.page.get_by_placeholder("Player 2").fill("Gran")
    phone.page.reload()
    network.lose_answer("sheets$")
    phone.double_tap(phone.button("Start the sheet"))
    expect(phone(".totals")).to_contain_text("Gran")
    phone.open("sheet")
    network.lose_answer("sheets/file")
    phone("input[type=file]").set_input_files(FROZEN / "sheet-1.json")
    scores(phone, 9, 2, 11)
    assert len(network.lost) == len(server.me(ann).json()["tables"]) == 2


def test_a_sheet_is_left_by_its_keeper_or_by_a_player(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    sheet, phone = Sheet(server, player=ann), screen(phone=True).open()
    sheet.call("/seats/1/claim", ben, {})
    leave = """async ([listed, token]) => {
        const folder = "./static/games/qwirkle/companion/sheet";
        const { leavingSheet } = await import(`${folder}/ending.js`);
        await leavingSheet(listed, token).onYes();
    }"""
    for player, status in (ben, "waiting"), (ann, "over"):
        (listed,) = server.me(player).json()["tables"]
        for _ in range(2):
            phone.run(leave, [listed, player])
        assert sheet.look()["status"] == status
    assert server.me(ben).json()["tables"] == []


def test_a_double_tap_removes_one_player_from_a_new_sheet(screen):
    phone = screen(phone=True).open("sheet")
    for _ in range(2):
        phone.use(phone.button("Add a player"))
    fields = phone("li input")
    for seat, name in enumerate(NAMES):
        fields.nth(seat).fill(name)
    phone.settle()
    place = phone.middle(phone.button("Remove player 2"))
    phone.press_twice(place, place)
    phone.settle()
    expect(phone("option")).to_have_text(["Ann", "Cy", "Di"])
