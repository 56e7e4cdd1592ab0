"""The site's Python has all that it imports."""

import contextlib
import datetime
import json
import sqlite3

from tests.support.lists import saved, workbook, zipped
from tests.support.pyodide import run_in_app_worker, run_in_engine_worker

ALL_MODULES = """
import importlib, json, pathlib, parlour
root = pathlib.Path(parlour.__file__).parents[1]
missing = {}
for file in root.glob("parlour/**/*.pyc"):
    parts = file.relative_to(root).with_suffix("").parts
    name = ".".join(parts).removesuffix(".__init__")
    try:
        importlib.import_module(name)
    except ModuleNotFoundError as error:
        missing[name] = error.name
"""
# Each of these libraries imports more when it is used.
LATE_LIBRARIES = """
from parlour.core import files, translation
from parlour.services.players import rating
from parlour.pairs import read_deck
folder = pathlib.Path("/tmp/en")
(folder / "LC_MESSAGES").mkdir(parents=True)
(folder / "LC_MESSAGES/parlour.po").write_text('''
msgid ""
msgstr "PO-Revision-Date: 2020-01-01 00:00+0000\\\\n"

msgid "Yes"
msgstr "Aye"
''')
language = translation.Translation(folder)
used = [
    files.decode("Søren, the café's owner".encode("cp1252")),
    rating.after_game([rating.NEWCOMER] * 2, [0, 1])[0].mu > rating.NEWCOMER.mu,
    [read_deck(root / name).pairs[-1] for name in ("a.xlsx", "a.apkg")],
    language.template("Yes"),
    language.number(1234.5, ",.1f"),
    language.series(["a", "b"], "or"),
]
"""


def anki_package(*notes):
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE notes (flds)")
        database.executemany("INSERT INTO notes VALUES (?)", zip(notes))
        return zipped(**{"collection.anki2": database.serialize()})


def test_the_apps_python_imports_all_but_the_engine(site_folder, tmp_path):
    rows = [["cat", "kissa"], ["day", datetime.date(2020, 1, 2)]]
    (tmp_path / "a.xlsx").write_bytes(saved(workbook(rows)))
    (tmp_path / "a.apkg").write_bytes(anki_package("cat\x1fkissa", "a\x1f<b>b"))
    code = f"{ALL_MODULES}{LATE_LIBRARIES}json.dumps([missing, used])"
    missing, used = run_in_app_worker(site_folder, tmp_path, code)
    assert set(missing.values()) == {"numpy"}
    assert all(name.startswith("parlour.qwirkle.") for name in missing)
    text = "Søren, the café's owner"
    pairs = [["day", "2020-01-02"], ["a", "b"]]
    assert used == [text, True, pairs, "Aye", "1,234.5", "a or b"]


def test_an_engines_python_imports_all_but_the_routes(site_folder, tmp_path):
    code = f"{ALL_MODULES}json.dumps(missing)"
    missing = run_in_engine_worker(site_folder, tmp_path, code)
    assert missing.keys() == {"parlour.browser.app", "parlour.browser.routes"}


def test_the_site_has_the_licence_of_all_that_it_carries(site_folder):
    (file,) = site_folder.glob("static/*/licences.json")
    text = " ".join(json.loads(file.read_bytes()))
    names = (
        *("Pyodide.txt", "Python.txt", "LICENSE-preact", "LICENSE.unicode"),
        *("numba-", "numpy-", "pydantic_core-", "confusable_homoglyphs-"),
    )
    assert [name for name in names if name not in text] == []
