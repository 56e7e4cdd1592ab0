"""What the server's store holds of one visit, secrets included."""

from parlour import catalog
from parlour.services.qwirkle.sheets.journal import SheetJournal
from parlour.services.tables.journal import TableJournal
from parlour.storage.store import Store

_VERSIONS = """
    SELECT code, kind, max(version) FROM tables JOIN changes USING (code)
    GROUP BY code
"""
_PLAYERS = "SELECT id, name FROM players"
_DECKS = "SELECT id, player, data FROM decks"
_RECORDS = "SELECT player, code, seat FROM player_tables WHERE seat >= 0"


class Truth:
    """Whatever the store held at the start is left out.

    If the store in `folder` is a copy, `refresh` brings it up to date.
    """

    def __init__(self, folder, refresh=lambda: None):
        self._store, self._refresh = Store(folder), refresh
        self._earlier = {
            row[0]
            for query in (_VERSIONS, _PLAYERS, _DECKS)
            for row in self._store.rows(query)
        }
        self.tables, self.sheets, self._hands = {}, {}, {}
        self.read()

    def close(self):
        self._store.close()

    def read(self):
        """Catch up with the server."""
        self._refresh()
        for code, kind, version in self._new(_VERSIONS):
            known = self.tables.get(code) or self.sheets.get(code)
            if not known or known.version < version:
                self._replay(code, kind)
        self.records = self._new(_RECORDS)
        self.decks = {deck: rest for deck, *rest in self._new(_DECKS)}
        self.players = dict(self._new(_PLAYERS))

    def holders(self, code, rack):
        """Return the seats at a table that have ever held these tiles."""
        hands = self._hands.get(code, ())
        return {seat for seat, hand in hands if hand == tuple(sorted(rack))}

    def _new(self, query):
        rows = self._store.rows(query)
        return [row for row in rows if row[0] not in self._earlier]

    def _replay(self, code, kind):
        if not (stored := self._store.journal(code)):
            return
        if kind == "sheet":
            self.sheets[code], _ = SheetJournal.replay(stored)
            return
        self.tables[code], _ = TableJournal.replay(stored)
        game = self.tables[code].game
        if game and game.name == "qwirkle":
            self._hands.setdefault(code, set()).update(
                (seat, tuple(sorted(map(str, position.view(seat).hand))))
                for position in catalog.replay(game)
                for seat in range(len(game.names))
            )
