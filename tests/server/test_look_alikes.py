"""Names that look alike are numbered, wherever they meet."""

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
