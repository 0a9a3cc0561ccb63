BEGIN TRANSACTION;
CREATE TABLE seats (token TEXT PRIMARY KEY, table_id TEXT, name TEXT);
INSERT INTO "seats" VALUES('08hKXTGIHV3JTuKbOdB_aub4-BsCIQxoPWMch5SnXvI','QXniZLoaCgtS','Ann');
INSERT INTO "seats" VALUES('9qT-mPqPfOj6KMpNaVYc4HMZHXYiDVk6awOkNTdmERU','QXniZLoaCgtS','Bo');
INSERT INTO "seats" VALUES('BUOD5L1HDPZavExQ6jBcRTy0Kv46ZKhwpLm3rJWz7pE','eoM8NU0Gfqza','Cy');
CREATE TABLE tables (id TEXT PRIMARY KEY, game TEXT, turn_began REAL);
INSERT INTO "tables" VALUES('QXniZLoaCgtS','{
  "format": "hexpipes.game",
  "version": 2,
  "rules": {"shape": [[-2, 0], [-2, 1], [-2, 2], [-1, -1], [-1, 0], [-1, 1], [-1, 2], [0, -2], [0, -1], [0, 0], [0, 1], [0, 2], [1, -2], [1, -1], [1, 0], [1, 1], [2, -2], [2, -1], [2, 0]], "tiles": [[1, 2, 3], [1, 2, 4], [1, 2, 8], [1, 6, 3], [1, 6, 4], [1, 6, 8], [1, 7, 3], [1, 7, 4], [1, 7, 8], [5, 2, 3], [5, 2, 4], [5, 2, 8], [5, 6, 3], [5, 6, 4], [5, 6, 8], [5, 7, 3], [5, 7, 4], [5, 7, 8], [9, 2, 3], [9, 2, 4], [9, 2, 8], [9, 6, 3], [9, 6, 4], [9, 6, 8], [9, 7, 3], [9, 7, 4], [9, 7, 8]], "placement": [{"rule": "Free", "settings": {}}], "scoring": [{"rule": "Pipes", "settings": {"wild": 0}}]},
  "players": ["Ann", "Bo", "Expert"],
  "called": false,
  "draws": ["523", "574", "528", "564", "174", "568", "924", "524", "163", "128", "978", "968", "173", "178", "964", "563", "974", "923", "928"],
  "moves": [["A1", "A2"], ["A1"], ["B3"]]
}
',1.79874494081138110161e+09);
INSERT INTO "tables" VALUES('eoM8NU0Gfqza',NULL,NULL);
INSERT INTO "tables" VALUES('FlzcUxlpxAs1',NULL,NULL);
COMMIT;
