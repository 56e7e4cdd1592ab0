"""A screen that has been left does not take the person back, or elsewhere."""

import pytest
from playwright.sync_api import expect

from tests.support.people import link
from tests.support.reviews import missed_pair, table_of

# A browser changes the address at once and says so later. This stretches the
# time between, in which the review is due to write its step there.
STEP_AND_LEAVE = """async () => {
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
  await pause(0);
  const title = document.querySelector("h1").textContent;
  history.pushState(null, "", "#");
  await pause(600);
  return [title, location.hash];
}"""
COUNT_ANSWERS = """
window.unanswered = 0;
const send = fetch;
window.fetch = async (...request) => {
  unanswered++;
  try {
    const response = await send(...request);
    await response.clone().blob();
    return response;
  } finally {
    setTimeout(() => unanswered--, 300);
  }
};"""


def test_a_review_that_is_being_left_keeps_off_the_address(server, screen):
    phone = screen(phone=True).sit(table_of(server, missed_pair()), 0)
    phone.use(phone.button("Review the game"))
    expect(phone("h1")).to_have_text("Pairs review")
    title, address = phone.page.evaluate(STEP_AND_LEAVE)
    assert title.startswith("Turn 1 of")
    assert address == ""


def ask_for_a_review(server, phone):
    phone.sit(table_of(server, missed_pair()), 0)
    phone.use(phone.button("Review the game"))


def play_the_computer(server, phone):
    phone.open().use(phone.button("Play the computer").first)


def start_a_sheet(server, phone):
    phone.open().use(link(phone, "Keep score"))
    phone.use(phone.button("Start the sheet"))


def open_a_players_link(server, phone):
    phone.open(f"player/{server.player('Ann')}")


@pytest.mark.parametrize(
    ("begin", "slow"),
    [
        (ask_for_a_review, "**/api/tables/*/review*"),
        (play_the_computer, "**/api/tables"),
        (start_a_sheet, "**/api/sheets"),
        pytest.param(
            open_a_players_link,
            "**/api/me",
            marks=pytest.mark.not_on_site("It has no such link."),
        ),
    ],
)
def test_a_slow_answer_leaves_a_person_where_they_went(
    server, screen, begin, slow
):
    phone, held = screen(phone=True), []
    phone.page.add_init_script(COUNT_ANSWERS)
    phone.page.route(slow, lambda route: held.append(route), times=1)
    with phone.page.expect_request(slow):
        begin(server, phone)
    phone.open("new/pairs").shows("Open the table")
    held[0].continue_()
    phone.page.wait_for_function("() => unanswered === 0")
    assert phone.page.url.endswith("#new/pairs")
