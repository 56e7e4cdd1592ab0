"""Names that look alike are numbered, wherever they meet."""

from tests.support.decks import add_deck, alone_with, as_player, share
from tests.support.sheets import Sheet

IVAN = "\N{CYRILLIC CAPITAL LETTER BYELORUSSIAN-UKRAINIAN I}van"


def test_at_a_table(server):
    table = server.table(name="Ivan", guests=[IVAN])
    names = [player["name"] for player in table.look()["players"]]
    assert names == ["Ivan", f"{IVAN} 2"]


def test_on_a_sheet_as_it_is_opened_and_renamed(server):
    sheet = Sheet(server, ["Ivan", IVAN])
    assert sheet.look()["names"] == ["Ivan", f"{IVAN} 2"]
    assert sheet.send("/names", names=["Ann", "ann"]).is_success
    assert sheet.look()["names"] == ["Ann", "ann 2"]


def test_in_a_class_s_results_whoever_played_last(server):
    teacher, first, second = map(server.player, ["Teacher", "Ivan", IVAN])
    deck = add_deck(server, teacher)
    link = share(server, teacher, deck)
    for pupil in (first, second):
        alone_with(server, link, pupil).play()
    results = as_player(server, teacher, f"decks/{deck}/results").json()
    names = [each["name"] for each in results["finishers"]]
    assert names == [f"{IVAN} 2", "Ivan"]
