"""A list is shown as a grid, and the teacher chooses how it is read."""

import io

import openpyxl
from playwright.sync_api import expect

from tests.support.editor import card, decks_of, save
from tests.support.people import arrive
from tests.support.screens import is_accessible

CELLS = [
    ["cat", "noun", "kissa", "قطة"],
    ["dog", "noun", "koira", ""],
    ["run", "verb", "juosta", "يركض"],
    ["Donaudampfschifffahrtsgesellschaft", "noun", "yhtiö", "شركة"],
]


def open_file(person, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    person("input[name=list]").set_input_files(file)


def pick(person, label, value):
    person.page.get_by_role("combobox", name=label, exact=True).select_option(
        value
    )


def unfold(person):
    person("summary").tap()


def sent_lists(person):
    """Return a list that gains each request to read a list, unanswered."""
    requests = []
    person.page.route("**/api/lists*", lambda route: requests.append(route))
    return requests


def wait_for(person, requests, count):
    while len(requests) < count:
        person.page.evaluate("new Promise(requestAnimationFrame)")


def test_a_sheet_its_columns_and_its_rows_are_chosen(server, screen):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["sun", "aurinko"])
    sheet = book.create_sheet("Week 2")
    for row in CELLS:
        sheet.append(row)
    sheet.column_dimensions["B"].hidden = True
    book.save(content)
    owner = server.player("Owner")
    phone = arrive(screen(phone=True), owner).open("decks/new")
    open_file(phone, "Words.xlsx", content.getvalue())
    pick(phone, "Sheet", "Sheet")
    expect(phone(".list-grid td")).to_have_text(["sun", "aurinko"])
    pick(phone, "Sheet", "Week 2")
    phone.shows("juosta")
    unfold(phone)
    expect(phone.page.get_by_label("Between the two sides")).to_have_count(0)
    offered = phone.page.get_by_role("combobox", name="First card", exact=True)
    expect(offered.locator("option")).to_have_text(
        ["1: cat", "3: kissa", "4: قطة"]
    )
    pick(phone, "First card", "1")
    pick(phone, "Second card", "4")
    phone.page.get_by_label("Rows to use").fill("3-1")
    phone.shows("is no choice of rows")
    phone.page.get_by_label("Rows to use").fill("1-3")
    used = phone(".list-grid .used .chosen")
    marked = ["cat", "قطة", "dog", "", "run", "يركض"]
    expect(used).to_have_text(marked)
    is_accessible(phone)

    phone.page.go_back()
    phone.page.go_forward()
    expect(used).to_have_text(marked)
    phone.page.reload()
    phone.shows("This file was not added yet")
    open_file(phone, "Words.xlsx", content.getvalue())
    unfold(phone)
    phone.double_tap(phone.button("Swap the two cards"))
    phone.shows("1 row has only one side")
    phone.use(phone.button("Add 3 pairs"))
    phone.use(phone.button("Show 1 pair to complete"))
    card(phone, 2).fill("كلب")
    save(phone)
    ((_, pairs),) = decks_of(server, owner)
    assert pairs == [["قطة", "cat"], ["كلب", "dog"], ["يركض", "run"]]


def test_the_encoding_and_the_cutting_of_a_text_are_chosen(server, screen):
    lines = ["cat: кошка", "кот", "dog: собака", "пёс"]
    phone = arrive(screen(phone=True), server.player("Owner")).open("decks/new")
    open_file(phone, "Words.txt", "\n".join(lines).encode("cp1251"))
    expect(phone(".list-notes")).to_contain_text("The file is not UTF-8")
    unfold(phone)
    expect(phone.page.get_by_label("Sheet", exact=True)).to_have_count(0)
    pick(phone, "Encoding, if letters look wrong", "cp1252")
    phone.shows("êîøêà")
    pick(phone, "Encoding, if letters look wrong", "cp1251")
    pick(phone, "Between the two sides", "colon")
    used = phone(".list-grid .used .chosen")
    expect(used.first).to_have_text("cat")
    pick(phone, "Lines to a pair", "2")
    expect(used).to_have_text(lines)


def test_a_late_answer_does_not_undo_a_newer_choice(server, screen):
    phone = arrive(screen(phone=True), server.player("Owner")).open("decks/new")
    phone.page.get_by_label("Type or paste").fill("a\t1\nb\t2\nc\t3\nd\t")
    unfold(phone)
    requests = sent_lists(phone)
    for count, rows in enumerate(["1", "2-"], 1):
        phone.page.get_by_label("Rows to use").fill(rows)
        wait_for(phone, requests, count)
    expect(phone.button("Add 4 pairs")).to_be_disabled()
    for route in reversed(requests):
        with phone.page.expect_request_finished():
            route.continue_()
    phone.use(phone.button("Add 3 pairs"))
    # Half a pair is not taken for a pair of two like cards.
    phone.use(phone.button("Save the deck"))
    expect(card(phone, 3, "second")).to_be_focused()


def test_a_large_file_is_sent_again_only_on_request(server, screen):
    lines = [f"word {n}\tsana {n}\t{'x' * 300}\tord {n}" for n in range(700)]
    phone = arrive(screen(phone=True), server.player("Owner")).open("decks/new")
    open_file(phone, "Long.txt", "\n".join(lines).encode())
    unfold(phone)
    requests = sent_lists(phone)
    pick(phone, "First card", "1")
    pick(phone, "Second card", "4")
    phone.page.get_by_label("Rows to use").fill("611 to 620")
    expect(phone.button("Read it this way")).to_be_enabled()
    phone.page.keyboard.press("Enter")
    wait_for(phone, requests, 1)
    requests[0].continue_()
    expect(phone(".list-grid .used")).to_have_count(10)
    phone(".list-grid").scroll_into_view_if_needed()
    expect(phone(".list-grid .used").first).to_be_in_viewport()
    phone.use(phone.button("Swap the two cards"))
    phone.page.go_back()
    phone.page.go_forward()
    phone.use(phone.button("Add 10 pairs"))
    expect(card(phone, 1)).to_have_value("ord 610")
    assert len(requests) == 1
