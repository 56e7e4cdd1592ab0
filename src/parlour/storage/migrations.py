"""The store's tables, as the steps that build them from nothing."""

# The first version that has the `reviews` table.
REVIEWS_SINCE = 2
# The first version that has players.
PLAYERS_SINCE = 4
# The first version that has decks.
DECKS_SINCE = 7
# The first version that keeps nothing that was deleted.
CLEAN_SINCE = 8
# The first version with the `jpegs` table, and today's shapes of JSON.
RESHAPED_SINCE = 9
# The first version whose `visits` say who hosts.
HOSTS_SINCE = 10
# The first version that has classes.
CLASSES_SINCE = 11
# The first version that has invitations, guests, alerts and messages.
SLOW_GAMES_SINCE = 12
# Item N takes a store from `user_version` N to N + 1. Only ever append.
MIGRATIONS = (
    """
    CREATE TABLE tables (code TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE changes (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        version INTEGER NOT NULL,
        status TEXT NOT NULL,
        bot_to_move INTEGER NOT NULL,
        data TEXT NOT NULL,
        at REAL NOT NULL,
        PRIMARY KEY (code, version)
    );
    CREATE VIEW latest AS
        SELECT changes.* FROM tables CROSS JOIN changes
        WHERE changes.code = tables.code AND version =
            (SELECT max(version) FROM changes WHERE code = tables.code);
    """,
    """
    CREATE TABLE reviews (
        id TEXT PRIMARY KEY,
        code TEXT UNIQUE REFERENCES tables ON DELETE CASCADE,
        at REAL NOT NULL,
        source TEXT NOT NULL,
        report TEXT
    );
    """,
    # Each change gains its event's name and version. JSON functions are
    # avoided, since one damaged row would then stop the whole upgrade.
    # A game used to stay 'playing' at the limit of 2,000 moves.
    """
    UPDATE changes SET status = 'over' WHERE rowid IN (
        SELECT rowid FROM changes WHERE version > 2000 AND 2000 <= (
            SELECT count(*) FROM changes AS earlier
            WHERE earlier.code = changes.code
                AND earlier.version <= changes.version
                AND earlier.data LIKE '{"step":%'
        )
    );
    UPDATE changes SET data = CASE
        WHEN data LIKE '{"step":%' THEN '{"event":"moved","v":1,'
        ELSE '{"event":"seated","v":1,'
    END || substr(data, 2);
    CREATE TABLE table_addresses (
        code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        address TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX tables_by_address ON table_addresses (address);
    CREATE TABLE upload_addresses (
        id TEXT PRIMARY KEY REFERENCES reviews ON DELETE CASCADE,
        address TEXT NOT NULL
    ) WITHOUT ROWID;
    """,
    # A player's id is never used again, since tables' events name it.
    # `player_tables` has no key to `tables`, since results outlive them.
    """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        token_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        address TEXT NOT NULL,
        at REAL NOT NULL
    );
    CREATE TABLE seat_links (
        token_hash TEXT PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        seat_hash TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX links_by_player ON seat_links (player);
    CREATE TABLE player_tables (
        id INTEGER PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        code TEXT NOT NULL,
        seat INTEGER,
        game TEXT NOT NULL,
        status TEXT NOT NULL,
        at REAL NOT NULL,
        summary TEXT NOT NULL,
        mu REAL,
        sigma REAL,
        UNIQUE (code, player)
    );
    CREATE INDEX tables_by_player ON player_tables (player);
    CREATE INDEX ratings ON player_tables (player, game, at)
        WHERE mu IS NOT NULL;
    CREATE TRIGGER unfinished_tables_go AFTER DELETE ON tables BEGIN
        DELETE FROM player_tables WHERE code = old.code AND status != 'over';
    END;
    CREATE TABLE hinted_tables (
        code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE
    ) WITHOUT ROWID;
    CREATE TABLE site (url TEXT NOT NULL);
    """,
    # A score sheet is kept as a table is, with events of its own.
    """
    CREATE TABLE sheets (
        code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE
    ) WITHOUT ROWID;
    """,
    # A player's own puzzle holds a copy of its game, and so outlives it.
    """
    CREATE TABLE player_puzzles (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        id TEXT NOT NULL,
        misses INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        due REAL NOT NULL,
        own TEXT,
        UNIQUE (player, id)
    );
    CREATE TABLE gathered_reviews (
        -- In the key's order, or SQLite 3.40's quick_check calls it damaged.
        review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        PRIMARY KEY (review, player)
    ) WITHOUT ROWID;
    """,
    # A picture stays while a deck has it, or a game that was dealt from that
    # deck. A result has no key to `decks`, since Parlour's own are not there.
    """
    CREATE TABLE decks (
        id TEXT PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        version INTEGER NOT NULL,
        link TEXT UNIQUE,
        title TEXT NOT NULL,
        size INTEGER NOT NULL,
        address TEXT NOT NULL,
        at REAL NOT NULL,
        data TEXT NOT NULL
    );
    CREATE INDEX decks_by_player ON decks (player);
    CREATE TABLE pictures (
        id TEXT PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        address TEXT NOT NULL,
        at REAL NOT NULL,
        jpeg BLOB NOT NULL
    );
    CREATE INDEX pictures_by_player ON pictures (player);
    CREATE INDEX pictures_by_address ON pictures (address);
    CREATE TABLE picture_uses (
        picture TEXT NOT NULL REFERENCES pictures ON DELETE CASCADE,
        deck TEXT NOT NULL REFERENCES decks ON DELETE CASCADE,
        code TEXT REFERENCES tables ON DELETE CASCADE
    );
    CREATE INDEX uses_by_picture ON picture_uses (picture);
    CREATE INDEX uses_by_deck ON picture_uses (deck);
    CREATE INDEX uses_by_table ON picture_uses (code);
    CREATE TRIGGER unused_pictures_go AFTER DELETE ON picture_uses BEGIN
        DELETE FROM pictures WHERE id = old.picture AND NOT EXISTS
            (SELECT * FROM picture_uses WHERE picture = old.picture);
    END;
    CREATE TABLE deck_results (
        deck TEXT NOT NULL,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        is_reported INTEGER NOT NULL,
        at REAL NOT NULL,
        data TEXT NOT NULL
    );
    CREATE INDEX results_by_deck ON deck_results (deck, player);
    CREATE INDEX results_by_player ON deck_results (player);
    CREATE TRIGGER results_go_with_decks AFTER DELETE ON decks BEGIN
        DELETE FROM deck_results WHERE deck = old.id;
    END;
    """,
    # From here on an `address` column holds a mark, or is empty. The first
    # three tables say where a player's name or a deck's text was copied to; a
    # code with no key outlives its table, as those copies do. `deleted` counts
    # the rows whose bytes may still be in the file. `upgrades/` does the rest.
    """
    CREATE TABLE visits (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (player, code)
    ) WITHOUT ROWID;
    CREATE INDEX visits_by_table ON visits (code);
    CREATE TABLE deck_tables (
        deck TEXT NOT NULL REFERENCES decks ON DELETE CASCADE,
        code TEXT NOT NULL,
        PRIMARY KEY (deck, code)
    ) WITHOUT ROWID;
    CREATE TABLE sheet_reviews (
        code TEXT NOT NULL,
        review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
        PRIMARY KEY (code, review)
    ) WITHOUT ROWID;
    CREATE INDEX sheets_by_review ON sheet_reviews (review);
    INSERT INTO sheet_reviews
        SELECT code, id FROM reviews JOIN sheets USING (code)
        UNION SELECT sheets.code, review FROM gathered_reviews
        JOIN player_tables USING (player) JOIN sheets USING (code)
        WHERE review IN (SELECT id FROM reviews WHERE code IS NULL);
    CREATE TABLE deleted (count INTEGER NOT NULL);
    INSERT INTO deleted VALUES (0);
    CREATE TRIGGER deleted_table AFTER DELETE ON tables
        BEGIN UPDATE deleted SET count = count + 1; END;
    CREATE TRIGGER deleted_review AFTER DELETE ON reviews
        BEGIN UPDATE deleted SET count = count + 1; END;
    CREATE TRIGGER deleted_player AFTER DELETE ON players
        BEGIN UPDATE deleted SET count = count + 1; END;
    CREATE TRIGGER deleted_deck AFTER DELETE ON decks
        BEGIN UPDATE deleted SET count = count + 1; END;
    CREATE TRIGGER deleted_picture AFTER DELETE ON pictures
        BEGIN UPDATE deleted SET count = count + 1; END;
    DELETE FROM picture_uses
    WHERE code IN (SELECT code FROM latest WHERE status = 'over')
    AND NOT EXISTS (
        SELECT * FROM picture_uses AS own WHERE own.code IS NULL
        AND own.picture = picture_uses.picture AND own.deck = picture_uses.deck
    );
    """,
    # A deletion must be a short commit, so it no longer cascades to pictures'
    # bytes, which move to `jpegs`, or to games' uses of pictures. `erasures`
    # lists the games that are still to be rewritten. Two tables are made anew,
    # since SQLite cannot drop a key. Each row of `tables` now says which kind
    # of journal it is. `upgrades/` reshapes the rows' JSON.
    """
    CREATE TABLE jpegs (id TEXT PRIMARY KEY, jpeg BLOB NOT NULL);
    INSERT INTO jpegs SELECT id, jpeg FROM pictures;
    CREATE TABLE old_pictures AS SELECT id, player, address, at FROM pictures;
    CREATE TABLE old_uses AS SELECT * FROM picture_uses;
    DROP TABLE picture_uses;
    DROP TABLE pictures;
    CREATE TABLE pictures (
        id TEXT PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        address TEXT NOT NULL,
        at REAL NOT NULL
    );
    CREATE INDEX pictures_by_player ON pictures (player);
    CREATE INDEX pictures_by_address ON pictures (address);
    CREATE TABLE picture_uses (
        picture TEXT NOT NULL,
        deck TEXT NOT NULL,
        code TEXT REFERENCES tables ON DELETE CASCADE
    );
    CREATE INDEX uses_by_picture ON picture_uses (picture, code);
    CREATE INDEX uses_by_deck ON picture_uses (deck, code);
    CREATE INDEX uses_by_table ON picture_uses (code);
    INSERT INTO pictures SELECT * FROM old_pictures;
    INSERT INTO picture_uses SELECT * FROM old_uses;
    DROP TABLE old_pictures;
    DROP TABLE old_uses;
    CREATE TRIGGER unused_pictures_go AFTER DELETE ON picture_uses BEGIN
        DELETE FROM pictures WHERE id = old.picture AND NOT EXISTS
            (SELECT * FROM picture_uses WHERE picture = old.picture);
    END;
    CREATE TRIGGER own_uses_go_with_decks AFTER DELETE ON decks BEGIN
        DELETE FROM picture_uses WHERE deck = old.id AND code IS NULL;
    END;
    CREATE TABLE erasures (kind TEXT NOT NULL, arguments TEXT NOT NULL);
    CREATE TRIGGER deleted_picture AFTER DELETE ON pictures
        BEGIN UPDATE deleted SET count = count + 1; END;
    CREATE TRIGGER deleted_jpeg AFTER DELETE ON jpegs
        BEGIN UPDATE deleted SET count = count + 1; END;
    CREATE TRIGGER deleted_erasure AFTER DELETE ON erasures
        BEGIN UPDATE deleted SET count = count + 1; END;
    ALTER TABLE tables ADD COLUMN kind TEXT NOT NULL DEFAULT 'table';
    UPDATE tables SET kind = 'sheet' WHERE code IN sheets;
    DROP TABLE sheets;
    CREATE TABLE uploads (
        fingerprint TEXT PRIMARY KEY,
        review TEXT NOT NULL UNIQUE REFERENCES reviews ON DELETE CASCADE
    ) WITHOUT ROWID;
    """,
    # A receipt names one thing that a request made, and goes with that thing.
    # A player's list has its unfinished tables first. `upgrades/` fills in who
    # hosts.
    """
    CREATE TABLE receipts (
        key TEXT PRIMARY KEY,
        salt TEXT NOT NULL,
        player INTEGER REFERENCES players ON DELETE CASCADE,
        code TEXT REFERENCES tables ON DELETE CASCADE,
        deck TEXT REFERENCES decks ON DELETE CASCADE
    );
    CREATE INDEX receipts_by_player ON receipts (player);
    CREATE INDEX receipts_by_table ON receipts (code);
    CREATE INDEX receipts_by_deck ON receipts (deck);
    DROP INDEX tables_by_player;
    CREATE INDEX tables_by_player
        ON player_tables (player, status = 'over', id DESC);
    ALTER TABLE visits ADD COLUMN is_host INTEGER NOT NULL DEFAULT 0;
    """,
    # A deck has a second link, by which a colleague copies it. The index lets
    # decks' bytes be added up without reading past their data.
    # A pupil is a player, and goes with their class. An assignment has no key
    # to `decks`, since Parlour's own are not there. Results are numbered, so
    # that games can be counted once the oldest results have been dropped.
    """
    CREATE TABLE copy_links (
        link TEXT PRIMARY KEY,
        deck TEXT NOT NULL UNIQUE REFERENCES decks ON DELETE CASCADE
    ) WITHOUT ROWID;
    ALTER TABLE decks ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;
    UPDATE decks SET bytes = length(CAST(data AS BLOB));
    CREATE INDEX deck_bytes ON decks (address, player, bytes);
    -- The tables that go as their host opens newer ones: see `reported.py`.
    CREATE TABLE reported_tables (
        code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        has_guest INTEGER NOT NULL,
        is_over INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX reported_by_player ON reported_tables (player, is_over);
    CREATE INDEX decks_by_table ON deck_tables (code);
    CREATE TABLE classes (
        id TEXT PRIMARY KEY,
        teacher INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        title TEXT NOT NULL,
        at REAL NOT NULL
    );
    CREATE INDEX classes_by_teacher ON classes (teacher);
    CREATE TABLE pupils (
        player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
        class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        code TEXT NOT NULL UNIQUE,
        salt TEXT NOT NULL
    );
    CREATE INDEX pupils_by_class ON pupils (class_id);
    CREATE TRIGGER players_go_with_classes AFTER DELETE ON pupils BEGIN
        DELETE FROM players WHERE id = old.player;
    END;
    CREATE TRIGGER deleted_class AFTER DELETE ON classes
        BEGIN UPDATE deleted SET count = count + 1; END;
    CREATE TABLE assignments (
        id TEXT PRIMARY KEY,
        class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        deck TEXT NOT NULL,
        rows TEXT,
        cards INTEGER NOT NULL,
        is_open INTEGER NOT NULL,
        at REAL NOT NULL
    );
    CREATE INDEX assignments_by_class ON assignments (class_id);
    CREATE INDEX assignments_by_deck ON assignments (deck);
    CREATE TRIGGER assignments_go_with_decks AFTER DELETE ON decks BEGIN
        DELETE FROM assignments WHERE deck = old.id;
    END;
    CREATE TRIGGER deleted_assignment AFTER DELETE ON assignments
        BEGIN UPDATE deleted SET count = count + 1; END;
    CREATE TABLE assignment_starts (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        assignment TEXT NOT NULL REFERENCES assignments ON DELETE CASCADE,
        code TEXT NOT NULL,
        PRIMARY KEY (player, assignment)
    ) WITHOUT ROWID;
    CREATE INDEX starts_by_assignment ON assignment_starts (assignment);
    ALTER TABLE deck_results
        ADD COLUMN assignment TEXT REFERENCES assignments ON DELETE CASCADE;
    ALTER TABLE deck_results ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
    UPDATE deck_results SET number = (
        SELECT count(*) FROM deck_results AS earlier
        WHERE earlier.deck = deck_results.deck
            AND earlier.player = deck_results.player
            AND earlier.rowid <= deck_results.rowid
    );
    CREATE INDEX results_by_assignment ON deck_results (assignment);
    ALTER TABLE receipts
        ADD COLUMN class_id TEXT REFERENCES classes ON DELETE CASCADE;
    CREATE INDEX receipts_by_class ON receipts (class_id);
    """,
    # Every player but a guest or a pupil is a member of a private server. An
    # invitation with no inviter is the owner's. A device has one subscription
    # for each of its players, and one waiting alert for each table.
    """
    ALTER TABLE site ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE invitations (
        token_hash TEXT PRIMARY KEY,
        inviter INTEGER REFERENCES players ON DELETE CASCADE,
        expires REAL NOT NULL
    );
    CREATE INDEX invitations_by_inviter ON invitations (inviter);
    CREATE TABLE guests (
        player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
        seat_hash TEXT NOT NULL UNIQUE
    );
    CREATE TABLE blocks (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        blocked INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        PRIMARY KEY (player, blocked)
    ) WITHOUT ROWID;
    CREATE INDEX blocks_by_blocked ON blocks (blocked);
    CREATE TABLE push_key (secret BLOB NOT NULL);
    CREATE TABLE subscriptions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        endpoint TEXT NOT NULL,
        public_key TEXT NOT NULL,
        secret TEXT NOT NULL,
        service TEXT NOT NULL,
        language TEXT NOT NULL,
        UNIQUE (endpoint, player)
    );
    CREATE INDEX subscriptions_by_player ON subscriptions (player);
    CREATE TABLE alerts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        subscription INTEGER NOT NULL
            REFERENCES subscriptions ON DELETE CASCADE,
        -- As the subscription has it, so that one index finds what is due.
        service TEXT NOT NULL,
        kind TEXT NOT NULL,
        version INTEGER NOT NULL,
        due REAL NOT NULL,
        failures INTEGER NOT NULL DEFAULT 0,
        decliner INTEGER REFERENCES players ON DELETE SET NULL,
        UNIQUE (code, subscription)
    );
    CREATE INDEX alerts_by_subscription ON alerts (subscription);
    CREATE INDEX alerts_to_send ON alerts (service, failures, due);
    CREATE TABLE messages (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        token_hash TEXT NOT NULL,
        request_hash TEXT,
        name TEXT NOT NULL,
        text TEXT NOT NULL,
        at REAL NOT NULL,
        PRIMARY KEY (code, number)
    );
    -- What the owner's commands ask to have deleted: see `orders.py`.
    CREATE TABLE orders (
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        UNIQUE (kind, target)
    );
    """,
)
