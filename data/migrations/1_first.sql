-- Times named *_at are on the bot's own clock, which stops while the bot is down.
-- Times named *_on are Unix time.

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT,
    removed_on REAL
);

CREATE TABLE channel_options (
    channel_id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    options TEXT NOT NULL
);
CREATE INDEX channel_options_by_server ON channel_options (server_id);

-- `state` is the table; the other columns are copies of its fields, for searching.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    ended_on REAL,
    due_at REAL,
    deliver_at REAL,
    state TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE ended_on IS NULL;
CREATE INDEX tables_by_server ON tables (server_id, ended_on);
CREATE INDEX tables_by_end ON tables (ended_on) WHERE ended_on IS NOT NULL;
CREATE INDEX tables_by_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_to_deliver ON tables (deliver_at) WHERE deliver_at IS NOT NULL;

CREATE TABLE log (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- Everyone a table's state names. `seated` is true while they sit at an open table.
CREATE TABLE members (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    seated INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user_id, seated);

-- What each audience has been shown: 0 is the channel, any other number a person's DM.
CREATE TABLE posts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    audience INTEGER NOT NULL,
    post TEXT NOT NULL,
    PRIMARY KEY (table_id, audience)
) WITHOUT ROWID;

CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    preferences TEXT,
    dm_channel_id INTEGER
);

CREATE TABLE standings (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    standing TEXT NOT NULL,
    PRIMARY KEY (server_id, user_id)
) WITHOUT ROWID;
CREATE INDEX standings_by_user ON standings (user_id);

CREATE TABLE heartbeat (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    clock REAL NOT NULL,
    connected_on REAL,
    delivery_stalled INTEGER NOT NULL
);
INSERT INTO heartbeat VALUES (1, 0, NULL, 0);
