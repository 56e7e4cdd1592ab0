"""Which of the files of Python, the libraries and Parlour the site carries.

Each list names modules and folders, which go with all that is in them.
tests/browser/test_runtime.py imports all of Parlour that is left.
"""

from collections.abc import Mapping
from pathlib import PurePosixPath

from babel import Locale
from babel.core import get_global

from parlour.core.translation import LOCALE_FOLDER, translations
from parlour.core.words import ENGLISH

_STANDARD_LIBRARY = """
    _pydatetime _pyio _pyrepl argparse asyncio/proactor_events asyncio/tools
    asyncio/windows_events asyncio/windows_utils bdb cmd compileall
    concurrent/futures/process concurrent/interpreters configparser doctest
    email/_header_value_parser email/contentmanager email/headerregistry
    email/mime email/policy filecmp fileinput ftplib html/parser http/cookiejar
    http/server imaplib logging/config logging/handlers mailbox modulefinder
    multiprocessing optparse pdb pickletools plistlib poplib profile pstats
    pyclbr pydoc pyodide/console smtplib socketserver symtable tabnanny tarfile
    timeit tomllib trace unittest wave wsgiref xml/dom xml/sax xmlrpc
"""
_LIBRARIES = """
    anyio/_backends/_trio anyio/pytest_plugin babel/messages/extract
    babel/messages/frontend babel/support bin idna numpy/conftest numpy/f2py
    numpy/fft numpy/lib/recfunctions numpy/linalg/lapack_lite numpy/ma
    numpy/polynomial numpy/random numpy/testing pydantic/experimental
    pydantic/mypy pydantic/v1/_hypothesis_plugin pydantic/v1/mypy
    starlette/testclient
"""
# What needs a terminal, a network, processes, Numba or Pillow.
_PARLOUR = """
    arena cli console envs qwirkle/bots/batch qwirkle/engine/jit/cache
    qwirkle/engine/jit/decorators qwirkle/engine/jit/machine
    qwirkle/engine/stepping qwirkle/engine/training qwirkle/engine/warmup
    qwirkle/simulator server/addresses server/connections server/process
    services/alerts/courier services/jobs/system services/pairs/colours
    services/pairs/orientation services/pairs/photos web/icons
"""
_LEFT_OUT = frozenset(
    [
        *_STANDARD_LIBRARY.split(),
        *_LIBRARIES.split(),
        *(f"parlour/{name}" for name in _PARLOUR.split()),
    ]
)
# Only compilers, type checkers and installers read these.
_UNUSED_FOLDERS = ("__pycache__", "tests", "include", ".dist-info")
_UNUSED_KINDS = (".pyi", ".d.ts", ".a", ".pxd")
_LOCALES = PurePosixPath("babel/locale-data")
_ROOT_LOCALE = "root"


def pruned(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the files that the site needs, by their path for importing."""
    locales = _locales()
    return {
        path: content
        for path, content in sorted(files.items())
        if _is_needed(PurePosixPath(path), locales)
    }


def _is_needed(path: PurePosixPath, locales: set[str]) -> bool:
    if path.parent == _LOCALES:
        return path.stem in locales
    module = path.with_name(path.name.partition(".")[0] or path.name)
    return not (
        path.name.endswith(_UNUSED_KINDS)
        or any(part.endswith(_UNUSED_FOLDERS) for part in path.parent.parts)
        or _LEFT_OUT.intersection(map(str, [module, *path.parents]))
    )


def _locales() -> set[str]:
    """Return Babel's names for the languages, and for those they inherit."""
    parents = get_global("parent_exceptions")
    names = {_ROOT_LOCALE}
    for language in [ENGLISH, *translations(LOCALE_FOLDER)]:
        name = str(Locale.parse(language.code, sep="-"))
        while name:
            names.add(name)
            name = parents.get(name) or name.rpartition("_")[0]
    return names
