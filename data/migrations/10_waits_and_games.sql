-- Records gain fields that have defaults, and there are more places, kinds of step and meanings for cards.
UPDATE tables SET state = table_to_schema_10(CAST(state AS BLOB)) WHERE ended_on IS NULL;

ALTER TABLE results ADD COLUMN game TEXT NOT NULL DEFAULT 'cards';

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
