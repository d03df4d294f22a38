-- Preferences gain `tutor`, and a computer player's level can be 'expert'.

-- One row for each game that a person has reviewed. It outlives its table.
-- `cost` is the winning chance that those choices gave away, where 1 is a whole game.
CREATE TABLE skill (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    table_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    ended_on REAL NOT NULL,
    choices INTEGER NOT NULL,
    cost REAL NOT NULL,
    PRIMARY KEY (user_id, table_id)
) WITHOUT ROWID;
CREATE INDEX skill_by_server ON skill (server_id);
