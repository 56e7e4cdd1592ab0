"""Fail if a module of a package imports itself by any way round.

Import Linter's `acyclic_siblings` compares whole folders, so it refuses two
folders that use each other with no cycle, and misses a cycle through an
`__init__.py`. This works on modules, and counts every kind of import.
"""

import ast
import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from importlib.util import find_spec
from pathlib import Path

import grimp


def find_cycle(package: str) -> list[str]:
    """Return a ring of modules that each import the next, if there is one."""
    # Grimp also finds imports in functions and under TYPE_CHECKING.
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {
        m: graph.find_modules_directly_imported_by(m) for m in graph.modules
    }
    for module, pattern in _imports_by_name(package):
        imports[module] |= set(filter(pattern.fullmatch, graph.modules)) - {
            module
        }
    for module, imported in imports.items():
        # Importing a module first runs each package round it. Those round the
        # importer have begun to run already.
        around = {each for name in imported for each in _packages_round(name)}
        imported |= around - {module, *_packages_round(module)}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _packages_round(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[:n]) for n in range(1, len(parts))]


def _imports_by_name(package: str) -> Iterator[tuple[str, re.Pattern[str]]]:
    """Yield each caller of `import_module`, with the names that it can mean."""
    spec = find_spec(package)
    assert spec and spec.origin
    root = Path(spec.origin).parent
    for path in root.rglob("*.py"):
        if "import_module" not in (text := path.read_text("utf-8")):
            continue
        parts = path.relative_to(root.parent).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(text)):
            match node:
                case ast.Call(
                    ast.Name("import_module")
                    | ast.Attribute(_, "import_module"),
                    [name, *_],
                ):
                    yield module, re.compile(_pattern(name, module))


def _pattern(name: ast.expr, module: str) -> str:
    """Return a pattern for the names that an argument of the call can be."""
    pattern = ""
    for part in name.values if isinstance(name, ast.JoinedStr) else [name]:
        match part:
            case ast.Constant(str(text)):
                pattern += re.escape(text)
            case ast.FormattedValue(ast.Name("__name__")):
                pattern += re.escape(module)
            case _:
                # Unless the call spells out a package, it can mean any module.
                pattern += r"\w+" if pattern else ".+"
    return pattern


if __name__ == "__main__":
    if cycle := find_cycle(sys.argv[1]):
        sys.exit("\n  imports ".join(cycle))
