PRAGMA user_version=1;
PRAGMA application_id=875704609;
BEGIN TRANSACTION;
CREATE TABLE changes (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        start INTEGER NOT NULL,   -- moves from start up to stop give way to entries
        stop INTEGER NOT NULL,
        entries TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "changes" VALUES(1,0,0,0,'[{"move": "6", "by": "Anne", "via": "record"}]');
INSERT INTO "changes" VALUES(1,1,1,1,'[{"move": "3", "by": "S\u00f8ren", "via": "record"}]');
INSERT INTO "changes" VALUES(1,2,2,2,'[{"move": "421", "by": "Anne", "via": "record"}]');
INSERT INTO "changes" VALUES(1,3,3,3,'[{"move": "stand", "by": "Anne", "via": "record"}]');
INSERT INTO "changes" VALUES(1,4,4,4,'[{"move": "665", "by": "S\u00f8ren", "via": "record"}]');
INSERT INTO "changes" VALUES(1,5,5,5,'[{"move": "665", "by": "S\u00f8ren", "via": "record"}]');
INSERT INTO "changes" VALUES(1,6,6,6,'[{"move": "stand", "by": "S\u00f8ren", "via": "record"}]');
INSERT INTO "changes" VALUES(1,7,7,7,'[{"move": "421", "by": "Anne", "via": "record"}]');
INSERT INTO "changes" VALUES(1,8,8,8,'[{"move": "665", "by": "S\u00f8ren", "via": "record"}]');
INSERT INTO "changes" VALUES(1,9,9,9,'[{"move": "stand", "by": "S\u00f8ren", "via": "record"}]');
INSERT INTO "changes" VALUES(1,10,10,10,'[{"move": "654", "by": "Anne", "via": "record"}]');
INSERT INTO "changes" VALUES(2,0,0,0,'[{"move": "421", "by": "Anne", "via": "record"}]');
INSERT INTO "changes" VALUES(2,1,1,1,'[{"move": "665", "by": "Bo", "via": "record"}]');
INSERT INTO "changes" VALUES(2,2,2,2,'[{"move": "664", "by": "S\u00f8ren", "via": "record"}]');
INSERT INTO "changes" VALUES(2,3,3,3,'[{"move": "654", "by": "Anne", "via": "camera", "picture": 1}]');
INSERT INTO "changes" VALUES(2,4,3,4,'[{"move": "666", "by": "Anne", "via": "hand", "picture": 1, "replaced": "654"}]');
INSERT INTO "changes" VALUES(2,5,4,4,'[{"move": "221", "by": "Bo", "via": "hand"}]');
INSERT INTO "changes" VALUES(2,6,5,5,'[{"move": "665", "by": "S\u00f8ren", "via": "hand"}]');
INSERT INTO "changes" VALUES(2,7,6,6,'[{"move": {"leave": "Bo"}, "via": "hand"}]');
CREATE TABLE debts (
        evening INTEGER NOT NULL,
        what TEXT NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        amount INTEGER NOT NULL,
        PRIMARY KEY (evening, what, player)
    ) WITHOUT ROWID;
INSERT INTO "debts" VALUES(1,'money','anne','Anne',-525);
INSERT INTO "debts" VALUES(1,'money','søren','Søren',525);
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL,
        setup TEXT NOT NULL,      -- the record without its moves
        version INTEGER NOT NULL,
        done INTEGER NOT NULL,    -- how many changes are in force; the rest can be redone
        summary TEXT NOT NULL,
        evening INTEGER           -- the evening to which its stakes were booked
    );
INSERT INTO "games" VALUES(1,'2026-12-25T02:59:39+00:00','{"format": 1, "rules": "french", "players": ["Anne", "S\u00f8ren"], "house_rules": {"worth_421": 11}, "moves": [], "stake": {"kind": "money", "amount": 25, "chore": ""}}',12,11,'{"phase": "over", "pot": 0, "tokens": {"Anne": 0, "S\u00f8ren": 21}, "to_play": null, "winners": ["Anne"], "rules": "french", "players": ["Anne", "S\u00f8ren"], "rounds": 3, "stake": {"kind": "money", "amount": 25, "chore": ""}, "faces": [2, 2, 1, 3, 4, 8], "tallies": {"anne": ["Anne", {"seated": 1, "hands_421": 2, "games": 1, "wins": 1}], "s\u00f8ren": ["S\u00f8ren", {"seated": 1, "games": 1, "losses": 1}]}, "debts": [["money", "s\u00f8ren", 525], ["money", "anne", -525]]}',1);
INSERT INTO "games" VALUES(2,'2026-12-25T02:59:39+00:00','{"format": 1, "rules": "danish", "players": ["Anne", "Bo", "S\u00f8ren"], "house_rules": {}, "moves": []}',10,7,'{"phase": "first", "pot": 9, "tokens": {"Anne": 3, "Bo": 5, "S\u00f8ren": 3}, "to_play": "S\u00f8ren", "winners": [], "rules": "danish", "players": ["Anne", "Bo", "S\u00f8ren"], "rounds": 1, "stake": null, "faces": [2, 3, 0, 2, 2, 9], "tallies": {"anne": ["Anne", {"seated": 1}], "bo": ["Bo", {"seated": 1}], "s\u00f8ren": ["S\u00f8ren", {"seated": 1}]}, "debts": []}',NULL);
CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        jpeg BLOB NOT NULL
    );
INSERT INTO "pictures" VALUES(1,2,X'FFD8FFE000104A46494600010100000100010000FFDB004300080606070605080707070909080A0C140D0C0B0B0C1912130F141D1A1F1E1D1A1C1C20242E2720222C231C1C2837292C30313434341F27393D38323C2E333432FFDB0043010909090C0B0C180D0D1832211C213232323232323232323232323232323232323232323232323232323232323232323232323232323232323232323232323232FFC00011080008000803012200021101031101FFC4001F0000010501010101010100000000000000000102030405060708090A0BFFC400B5100002010303020403050504040000017D01020300041105122131410613516107227114328191A1082342B1C11552D1F02433627282090A161718191A25262728292A3435363738393A434445464748494A535455565758595A636465666768696A737475767778797A838485868788898A92939495969798999AA2A3A4A5A6A7A8A9AAB2B3B4B5B6B7B8B9BAC2C3C4C5C6C7C8C9CAD2D3D4D5D6D7D8D9DAE1E2E3E4E5E6E7E8E9EAF1F2F3F4F5F6F7F8F9FAFFC4001F0100030101010101010101010000000000000102030405060708090A0BFFC400B51100020102040403040705040400010277000102031104052131061241510761711322328108144291A1B1C109233352F0156272D10A162434E125F11718191A262728292A35363738393A434445464748494A535455565758595A636465666768696A737475767778797A82838485868788898A92939495969798999AA2A3A4A5A6A7A8A9AAB2B3B4B5B6B7B8B9BAC2C3C4C5C6C7C8C9CAD2D3D4D5D6D7D8D9DAE2E3E4E5E6E7E8E9EAF2F3F4F5F6F7F8F9FAFFDA000C03010002110311003F00F9FE8A28A00FFFD9');
CREATE TABLE players (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        tally TEXT NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "players" VALUES('anne','Anne',2,'{"seated": 2, "hands_421": 2, "games": 1, "wins": 1}');
INSERT INTO "players" VALUES('bo','Bo',2,'{"seated": 1}');
INSERT INTO "players" VALUES('søren','Søren',2,'{"seated": 2, "games": 1, "losses": 1}');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "settings" VALUES('access','{"key": "sample", "code": "SAMP2E"}');
INSERT INTO "settings" VALUES('camera','{"source": "auto", "zone": [0.1, 0, 1, 1], "paused": false, "stand_after": 5}');
INSERT INTO "settings" VALUES('current_game','2');
CREATE INDEX pictures_of_game ON pictures (game);
CREATE INDEX players_by_last_game ON players (last_game);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
INSERT INTO "sqlite_sequence" VALUES('pictures',1);
COMMIT;
