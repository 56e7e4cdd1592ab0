"""How the server was last started: at which address, and whether privately."""

from parlour.storage.database import Database


def keep(database: Database, url: str, is_private: bool) -> None:
    """Note how the server has started."""
    with database.writing() as db:
        db.execute("DELETE FROM site")
        db.execute("INSERT INTO site VALUES (?, ?)", [url, is_private])


def site_url(database: Database) -> str | None:
    """Return where the server was, for the links that the owner prints."""
    return database.first(str, "SELECT url FROM site")


def was_private(database: Database) -> bool:
    """Say whether the server that last used a store was private."""
    return bool(database.first(bool, "SELECT is_private FROM site"))
