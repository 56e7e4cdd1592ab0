"""What a browser has stored for the site, as a folder that a Store can open."""

import re
import sqlite3
from base64 import b64decode, b64encode
from contextlib import closing
from pathlib import Path

from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store

_SCRIPT = Path(__file__).with_name("site_store.js")
# These two bytes of SQLite's header are 2 in a file with a write-ahead log.
_JOURNAL_BYTES, _NO_LOG = slice(18, 20), b"\1\1"


class StoreCopy:
    """A copy in `folder`. It comes from IndexedDB, and not from the app."""

    def __init__(self, folder):
        self.folder, self._tab, self._file = folder, None, bytearray()
        (folder / FILE_NAME).touch()
        Store(folder).close()
        self._db = sqlite3.connect(folder / FILE_NAME)
        self._version = self._data_version()

    def close(self):
        self._db.close()

    def follow(self, tab, host):
        """Copy from now on through `tab`, which is given up to this."""
        self._tab = tab
        index = (host.folder / "index.html").read_text("utf-8")
        # A script's text runs nothing, and opens with the host stopped.
        tab.goto(host.url + re.search(r"static/\w+/app/main.js", index)[0])
        tab.evaluate(_SCRIPT.read_text("utf-8"), host.url)

    def is_changed(self):
        """Say whether a test has written to the copy."""
        return self._data_version() != self._version

    def pull(self):
        """Catch up with the browser, and return the folder."""
        if news := self._tab.evaluate("store.read()"):
            for start, text in news["changed"]:
                chunk = b64decode(text)
                self._file[start : start + len(chunk)] = chunk
            del self._file[news["size"] :]
            with closing(sqlite3.connect(":memory:")) as stored:
                stored.deserialize(self._file)
                stored.backup(self._db)
            self._version = self._data_version()
        return self.folder

    def push(self):
        """Put the copy in the browser. The app must then start again."""
        file = bytearray(self._db.serialize())
        file[_JOURNAL_BYTES] = _NO_LOG
        text = b64encode(file).decode()
        self._tab.evaluate("text => store.write(text)", text)
        self._version = self._data_version()

    def _data_version(self):
        return self._db.execute("PRAGMA data_version").fetchone()[0]
