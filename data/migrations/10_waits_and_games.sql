-- Records gain fields that have defaults, and there are more places, kinds of step and meanings for cards.
UPDATE tables SET state = table_to_schema_10(CAST(state AS BLOB)) WHERE ended_on IS NULL;

ALTER TABLE results ADD COLUMN game TEXT NOT NULL DEFAULT 'cards';

ALTER TABLE people ADD COLUMN tips_seen TEXT NOT NULL DEFAULT '';

-- The daily deal. A day is a UTC day, counted from 1970. Every deal follows from the secret.
ALTER TABLE heartbeat ADD COLUMN daily_secret TEXT;
UPDATE heartbeat SET daily_secret = hex(randomblob(32));

-- `state` and `costliest_state` are tables, in the format of `tables.state`.
CREATE TABLE daily_games (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    state TEXT NOT NULL,
    grades TEXT NOT NULL DEFAULT '',
    cost REAL NOT NULL DEFAULT 0,
    score INTEGER,
    costliest_state TEXT,
    costliest_code TEXT,
    costliest_cost REAL,
    PRIMARY KEY (user_id, day)
);
CREATE INDEX daily_games_by_day ON daily_games (day);

CREATE TABLE daily_scores (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;
CREATE INDEX daily_scores_by_day ON daily_scores (day);

-- Who made a choice from which server, under their name there.
CREATE TABLE daily_players (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server_id, day, user_id)
) WITHOUT ROWID;

CREATE TABLE daily_posts (
    server_id INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER,
    chosen_day INTEGER NOT NULL,
    posted_day INTEGER NOT NULL DEFAULT 0
);

-- `state` is the night. It is due by the calendar until it starts, and by the bot's clock from then on.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    ended_on REAL,
    due_at REAL,
    due_on REAL,
    deliver_at REAL,
    state TEXT NOT NULL
);
CREATE INDEX nights_by_server ON nights (server_id, ended_on);
CREATE INDEX nights_by_clock ON nights (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX nights_by_calendar ON nights (due_on) WHERE due_on IS NOT NULL;
CREATE INDEX nights_to_deliver ON nights (deliver_at) WHERE deliver_at IS NOT NULL;
