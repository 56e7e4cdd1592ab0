"""The check that `make lint` runs finds a cycle, however it is hidden."""

import pytest

from tools.import_cycles import find_cycle

BY_NAME = "from importlib import import_module\ndef f(n): import_module({})"


@pytest.fixture
def cycle_in(tmp_path, monkeypatch):
    """Return a function that writes the package `p`, and checks it."""
    monkeypatch.syspath_prepend(tmp_path)

    def check(files):
        (tmp_path / "p" / "sub").mkdir(parents=True)
        for name, text in (
            {"__init__": "", "sub/__init__": ""} | files
        ).items():
            (tmp_path / "p" / f"{name}.py").write_text(text)
        return set(find_cycle("p"))

    return check


@pytest.mark.parametrize(
    "way_back",
    [
        "import p.a",
        "from . import a",
        "def f():\n    from p.a import name",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import p.a",
        BY_NAME.format("'p.a'"),
        BY_NAME.format("f'p.{n}'"),
        BY_NAME.format("n"),
        "import importlib\nimportlib.import_module(f'{PACKAGE}.a')",
    ],
)
def test_a_planted_cycle_is_found(cycle_in, way_back):
    files = {"a": "import p.b", "b": "import p.c", "c": way_back}
    assert {"p.b", "p.c"} <= cycle_in(files) <= {"p.a", "p.b", "p.c"}


def test_a_name_from_the_package_that_imports_the_module_is_a_cycle(cycle_in):
    files = {"__init__": "import p.a", "a": "from p import VERSION"}
    assert cycle_in(files) == {"p", "p.a"}


def test_a_package_that_runs_on_the_way_to_a_module_counts(cycle_in):
    files = {"a": "import p.sub.b", "sub/__init__": "import p.a", "sub/b": ""}
    assert cycle_in(files) == {"p.a", "p.sub"}


def test_public_names_and_folders_that_use_each_other_are_no_cycle(cycle_in):
    files = {
        "__init__": "from p.a import name",
        "a": "from p.sub import b",
        "sub/b": "from p import c",
        "c": BY_NAME.format("f'p.sub.{n}_plugin'"),
        "sub/one_plugin": "",
    }
    assert not cycle_in(files)
