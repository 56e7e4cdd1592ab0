"""The site's Python has all that it imports."""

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
from xlfmt import format_value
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
    format_value(1.5, "0.00"),
    language.template("Yes"),
    language.number(1234.5, ",.1f"),
    language.series(["a", "b"], "or"),
]
"""


def test_the_apps_python_imports_all_but_the_engine(site_folder, tmp_path):
    code = f"{ALL_MODULES}{LATE_LIBRARIES}json.dumps([missing, used])"
    missing, used = run_in_app_worker(site_folder, tmp_path, code)
    assert set(missing.values()) == {"numpy"}
    assert all(name.startswith("parlour.qwirkle.") for name in missing)
    text = "Søren, the café's owner"
    assert used == [text, True, "1.50", "Aye", "1,234.5", "a or b"]


def test_an_engines_python_imports_all_but_the_routes(site_folder, tmp_path):
    code = f"{ALL_MODULES}json.dumps(missing)"
    missing = run_in_engine_worker(site_folder, tmp_path, code)
    assert missing.keys() == {"parlour.browser.app", "parlour.browser.routes"}


def test_the_site_has_the_licence_of_all_that_it_carries(site_folder):
    text = (site_folder / "licences.txt").read_text(encoding="utf-8")
    names = (
        *("Pyodide.txt", "Python.txt", "LICENSE-preact", "LICENSE.unicode"),
        *("numba-", "numpy-", "pydantic_core-", "confusable_homoglyphs-"),
    )
    assert [name for name in names if name not in text] == []
