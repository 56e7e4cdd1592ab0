"""Shared code names no game, and a game's package needs only the core."""

import ast
from importlib.util import resolve_name

import pytest

from parlour import catalog
from tests.support.docs import ROOT

SOURCE = ROOT / "src" / "parlour"
# Why each of these shared modules may name a game.
EXCEPTIONS = {
    "catalog.py": "the one list of games",
    "__init__.py": "public names, such as parlour.pairs",
    "envs/__init__.py": "public names, such as parlour.envs.pairs_v0",
    "cli/main.py": "the entry points of the pairs and qwirkle commands",
    "cli/choice.py": "the short list, which is a selection",
    "cli/train.py": "a command that only Qwirkle has",
    "cli/analyse.py": "a command that only Qwirkle has",
    "server/app.py": "the routes that only one game has",
    "storage/upgrades/leftovers.py": "a migration of Pairs' puzzles",
    "storage/upgrades/setups.py": "a migration of Pairs' words",
    "services/wiring.py": "the services that only one game has",
    "storage/erasure/photos.py": "edits to decks, which only Pairs has",
}


def imports(path):
    """Yield the full name of all that a module imports, at any depth."""
    package = ".".join(path.relative_to(SOURCE.parent).parent.parts)
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            written = "." * node.level + (node.module or "")
            module = resolve_name(written, package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def games_among(parts):
    """Return the games that own any of these files, folders or modules."""
    return {part.split("_")[0] for part in parts} & set(catalog.GAMES)


def games_named_in(path):
    names = [name for name in imports(path) if name.startswith("parlour.")]
    imported = games_among(part for name in names for part in name.split("."))
    nodes = ast.walk(ast.parse(path.read_text()))
    constants = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return imported | (constants & set(catalog.GAMES))


def test_only_its_own_modules_import_a_game_or_spell_its_name():
    naming = set()
    for path in SOURCE.rglob("*.py"):
        relative = path.relative_to(SOURCE)
        if games_named_in(path) - games_among(relative.with_suffix("").parts):
            naming.add(relative.as_posix())
    assert naming == set(EXCEPTIONS)


@pytest.mark.parametrize("name", catalog.GAMES)
def test_a_game_s_package_imports_only_itself_and_the_core(name):
    layers = {
        imported.split(".")[1]
        for path in (SOURCE / name).rglob("*.py")
        for imported in imports(path)
        if imported.startswith("parlour.")
    }
    assert layers == {name, "core"}
