PRAGMA user_version=3;
PRAGMA application_id=875704609;
BEGIN TRANSACTION;
CREATE TABLE bookings (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        evening INTEGER,          -- on which it was paid; none while it is owed
        game INTEGER,             -- which may since have been deleted
        what TEXT NOT NULL,
        name TEXT NOT NULL,
        amount INTEGER NOT NULL
    );
INSERT INTO "bookings" VALUES(1,1,1,'money','B',30);
INSERT INTO "bookings" VALUES(2,1,1,'money','A',-30);
INSERT INTO "bookings" VALUES(3,NULL,1,'money','B',45);
INSERT INTO "bookings" VALUES(4,NULL,1,'money','A',-45);
CREATE TABLE changes (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        start INTEGER NOT NULL,   -- moves from start up to stop give way to entries
        stop INTEGER NOT NULL,
        entries TEXT NOT NULL, notice TEXT,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "changes" VALUES(1,0,0,0,'[{"move": "421", "by": "A", "via": "record", "id": "278ea39ed8b7"}]',NULL);
INSERT INTO "changes" VALUES(1,1,1,1,'[{"move": "stand", "by": "A", "via": "record", "id": "153169bf7964"}]',NULL);
INSERT INTO "changes" VALUES(1,2,2,2,'[{"move": "532", "by": "B", "via": "record", "id": "442aec5ce126"}]',NULL);
INSERT INTO "changes" VALUES(1,3,3,3,'[{"move": "643", "by": "C", "via": "record", "id": "df654fa11b2c"}]',NULL);
INSERT INTO "changes" VALUES(1,4,4,4,'[{"move": "532", "by": "B", "via": "record", "id": "8ffe873bb4d1"}]',NULL);
INSERT INTO "changes" VALUES(1,5,5,5,'[{"move": "stand", "by": "B", "via": "record", "id": "9b2a60ccf71b"}]',NULL);
INSERT INTO "changes" VALUES(1,6,6,6,'[{"move": "643", "by": "C", "via": "record", "id": "cec3f6fbb86e"}]',NULL);
INSERT INTO "changes" VALUES(1,7,7,7,'[{"move": "654", "by": "A", "via": "record", "id": "6163b4c8c0cb"}]',NULL);
INSERT INTO "changes" VALUES(2,0,0,0,'[{"move": "421", "by": "A", "via": "record", "id": "645f20877701"}]',NULL);
INSERT INTO "changes" VALUES(2,1,1,1,'[{"move": "stand", "by": "A", "via": "record", "id": "8050c2949109"}]',NULL);
INSERT INTO "changes" VALUES(2,2,2,2,'[{"move": "532", "by": "B", "via": "record", "id": "251aab61067e"}]',NULL);
INSERT INTO "changes" VALUES(2,3,3,3,'[{"move": "643", "by": "C", "via": "record", "id": "eb9c139a6bf6"}]',NULL);
INSERT INTO "changes" VALUES(2,4,4,4,'[{"move": "532", "by": "B", "via": "record", "id": "d620034e6eb6"}]',NULL);
INSERT INTO "changes" VALUES(2,5,5,5,'[{"move": "stand", "by": "B", "via": "record", "id": "4e36320fda5e"}]',NULL);
INSERT INTO "changes" VALUES(2,6,6,6,'[{"move": "643", "by": "C", "via": "record", "id": "5bd08eb1b494"}]',NULL);
INSERT INTO "changes" VALUES(2,7,7,7,'[{"move": "654", "by": "A", "via": "record", "id": "9217f11c8c01"}]',NULL);
INSERT INTO "changes" VALUES(3,0,0,0,'[{"move": {"join": "D", "after": "A"}, "via": "record", "id": "2995b6ceb499"}]',NULL);
INSERT INTO "changes" VALUES(3,1,1,1,'[{"move": "654", "by": "A", "via": "record", "id": "da14fd407b5e"}]',NULL);
INSERT INTO "changes" VALUES(3,2,2,2,'[{"move": "stand", "by": "A", "via": "record", "id": "9c8156c4aed6"}]',NULL);
CREATE TABLE evenings (id INTEGER PRIMARY KEY AUTOINCREMENT, settled TEXT);
INSERT INTO "evenings" VALUES(1,'2026-12-25T20:00:00+00:00');
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL,
        setup TEXT NOT NULL,      -- the record without its moves
        version INTEGER NOT NULL,
        done INTEGER NOT NULL,    -- how many changes are in force; the rest can be redone
        summary TEXT NOT NULL,
        evening INTEGER           -- the evening to which its stakes were booked
    );
INSERT INTO "games" VALUES(1,'2026-12-25T15:25:50+00:00','{"format": 1, "rules": "french", "players": ["A", "B", "C"], "house_rules": {"pot": 3, "starter": "A"}, "moves": [], "stake": {"kind": "money", "amount": 25, "chore": ""}}',10,8,'{"phase": "over", "pot": 0, "tokens": {"A": 0, "B": 3, "C": 0}, "to_play": null, "winners": ["A"], "rules": "french", "players": ["A", "B", "C"], "rounds": 2, "stake": {"kind": "money", "amount": 25, "chore": ""}, "is_history": false, "faces": [1, 3, 4, 4, 3, 3], "tallies": {"a": ["A", {"seated": 1, "hands_421": 1, "games": 1, "wins": 1}], "b": ["B", {"seated": 1, "games": 1, "losses": 1}], "c": ["C", {"seated": 1, "games": 1}]}, "debts": [["money", "b", 75], ["money", "a", -75]]}',NULL);
INSERT INTO "games" VALUES(2,'2020-01-01T00:00:00+00:00','{"format": 1, "rules": "french", "players": ["A", "B", "C"], "house_rules": {"pot": 3, "starter": "A"}, "moves": [], "stake": {"kind": "money", "amount": 10, "chore": ""}, "is_history": true}',9,8,'{"phase": "over", "pot": 0, "tokens": {"A": 0, "B": 3, "C": 0}, "to_play": null, "winners": ["A"], "rules": "french", "players": ["A", "B", "C"], "rounds": 2, "stake": {"kind": "money", "amount": 10, "chore": ""}, "is_history": true, "faces": [1, 3, 4, 4, 3, 3], "tallies": {"a": ["A", {"seated": 1, "hands_421": 1, "games": 1, "wins": 1}], "b": ["B", {"seated": 1, "games": 1, "losses": 1}], "c": ["C", {"seated": 1, "games": 1}]}, "debts": []}',NULL);
INSERT INTO "games" VALUES(3,'2026-12-25T15:25:50+00:00','{"format": 1, "rules": "french", "players": ["A", "B", "C"], "house_rules": {"starter": "A", "tie_order": "backwards"}, "moves": [], "stake": {"kind": "sips", "amount": 1, "chore": "", "each_round": true}}',4,3,'{"phase": "first", "pot": 21, "tokens": {"A": 0, "B": 0, "C": 0, "D": 0}, "to_play": "D", "winners": [], "rules": "french", "players": ["A", "D", "B", "C"], "rounds": 0, "stake": {"kind": "sips", "amount": 1, "chore": "", "each_round": true}, "is_history": false, "faces": [0, 0, 0, 1, 1, 1], "tallies": {"a": ["A", {"seated": 1}], "b": ["B", {"seated": 1}], "c": ["C", {"seated": 1}], "d": ["D", {"seated": 1}]}, "debts": []}',NULL);
CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        jpeg BLOB NOT NULL
    );
CREATE TABLE players (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        tally TEXT NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "players" VALUES('a','A',3,'{"seated": 3, "hands_421": 2, "games": 2, "wins": 2}');
INSERT INTO "players" VALUES('b','B',3,'{"seated": 3, "games": 2, "losses": 2}');
INSERT INTO "players" VALUES('c','C',3,'{"seated": 3, "games": 2}');
INSERT INTO "players" VALUES('d','D',3,'{"seated": 1}');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "settings" VALUES('current_game','3');
CREATE TABLE waiting (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL,
        facts TEXT NOT NULL,
        jpeg BLOB NOT NULL,
        PRIMARY KEY (game, place)
    );
CREATE INDEX pictures_of_game ON pictures (game);
CREATE INDEX players_by_last_game ON players (last_game);
CREATE INDEX bookings_of_evening ON bookings (evening, what, name, amount);
CREATE INDEX bookings_of_game ON bookings (game);
CREATE INDEX games_by_start ON games (started, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('bookings',4);
INSERT INTO "sqlite_sequence" VALUES('evenings',1);
INSERT INTO "sqlite_sequence" VALUES('games',3);
COMMIT;
