-- A table with no channel belongs to server 0, and has a negative channel id of its own.
ALTER TABLE tables ADD COLUMN join_code TEXT;
CREATE UNIQUE INDEX one_open_table_a_code ON tables (join_code) WHERE ended_on IS NULL AND join_code IS NOT NULL;

CREATE TABLE wrong_codes (
    user_id INTEGER NOT NULL,
    tried_on REAL NOT NULL
);
CREATE INDEX wrong_codes_by_user ON wrong_codes (user_id);

ALTER TABLE servers ADD COLUMN greeted INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET greeted = 1;

-- One row for each person for whom a game counted. It outlives its table.
-- `kind` is 'people', 'friendly', or the level of the computer players.
CREATE TABLE results (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    table_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    ended_on REAL NOT NULL,
    kind TEXT NOT NULL,
    side INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_by_server ON results (server_id, ended_on);
CREATE INDEX results_by_user ON results (user_id, server_id);
