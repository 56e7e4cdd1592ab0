"""The longest deck can be edited on a phone, and its draft is never lost."""

from playwright.sync_api import expect

from parlour.pairs.decks.deck import MAX_PAIRS, MAX_TEXT
from tests.support.editor import card, decks_of, editing, save
from tests.support.screens import is_accessible

# Counts the fields that Preact compares and the letters stored, from now on.
COUNT_WORK = """async () => {
  const { options } = await import("./static/vendor/preact.js");
  const [usual, store] = [options.diffed, Storage.prototype.setItem];
  window.work = { fields: 0, letters: 0 };
  options.diffed = (node) => {
    work.fields += node.type === "input";
    usual(node);
  };
  Storage.prototype.setItem = function (key, value) {
    work.letters += value.length;
    store.call(this, key, value);
  };
}"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 22; size >= 2 ** 12; size /= 2) {
    try {
      localStorage[`filler ${size}`] = "x".repeat(size);
    } catch {}
  }
}"""
IS_LEAVING_QUESTIONED = (
    "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
)
STORED_LETTERS = "JSON.stringify(localStorage).length"


def test_the_largest_deck_is_searched_changed_and_saved(server, screen):
    owner, phone = server.player("Owner"), screen(phone=True)
    pairs = [
        [f"{n} ".ljust(MAX_TEXT, letter) for letter in "aя"]
        for n in range(MAX_PAIRS)
    ]
    pairs[7776][1] = "Éléphant"
    editing(server, phone, owner, pairs)
    phone.page.get_by_label("Type or paste").fill("one\ttoo many")
    phone.shows("This deck is full")
    expect(phone.button("Add 1 pair")).to_be_disabled()
    phone.use(phone.button("Remove pair 30"))
    expect(phone.button("Add 1 pair")).to_be_enabled()
    phone.page.get_by_label("Type or paste").fill("one\tfits\ntwo\tdo not")
    phone.shows("room for only 1 more pair")
    phone.use(phone.button("Put it back"))
    phone.page.get_by_label("Type or paste").fill("")

    phone.page.get_by_label("Find a word").fill("eleph")
    expect(phone(".rows li")).to_have_count(1)
    found, bar = (phone(part).bounding_box() for part in (".rows", ".saving"))
    assert 0 < found["y"] < bar["y"] - found["height"]
    card(phone, 7777, "second").fill("nors")
    phone.run(COUNT_WORK)
    phone.page.keyboard.type("u")
    work = phone.page.evaluate("work")
    assert 0 < work["fields"] < 20
    assert 0 < work["letters"] < 1000

    phone.page.get_by_label("Find a word").fill("")
    phone.page.get_by_label("Pairs shown").first.select_option("9991 to 10000")
    card(phone, MAX_PAIRS).fill("")
    phone.page.reload()
    expect(phone(".rows li")).to_have_count(30)
    phone.use(phone.button("Save the deck"))
    expect(card(phone, MAX_PAIRS)).to_be_focused()
    is_accessible(phone)
    phone.page.keyboard.type("last")
    phone.shows("Every pair is complete")
    save(phone)
    pairs[7776][1], pairs[-1][0] = "norsu", "last"
    assert decks_of(server, owner) == [("Week 3", pairs)]
    assert phone.page.evaluate(STORED_LETTERS) < 1000


def test_a_draft_with_no_room_says_so_until_there_is_room(server, screen):
    owner, phone = server.player("Owner"), screen(phone=True)
    editing(server, phone, owner, [[f"{n}", "a"] for n in range(400)])
    phone.page.evaluate(FILL_STORAGE)
    card(phone, 1).fill("first")
    expect(phone.page.get_by_text("no room to keep")).to_be_in_viewport()
    phone.page.go_back()
    assert phone.page.evaluate(IS_LEAVING_QUESTIONED)
    phone.page.go_forward()
    phone.page.evaluate("localStorage.removeItem(`filler ${2 ** 22}`)")
    card(phone, 2).fill("second")
    expect(phone(".problem")).to_have_count(0)
    assert not phone.page.evaluate(IS_LEAVING_QUESTIONED)
    phone.page.reload()
    expect(card(phone, 1)).to_have_value("first")
    expect(card(phone, 2)).to_have_value("second")
    phone.shows("400 pairs")
