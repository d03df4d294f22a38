-- Games and options gain fields that have defaults, and logs two kinds of entry: a fold and a gift.

-- Rules kept under a name. One of the two ids is set. `key` is the name as it is compared.
CREATE TABLE saved_rules (
    user_id INTEGER,
    server_id INTEGER REFERENCES servers ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    options TEXT NOT NULL
);
CREATE UNIQUE INDEX saved_rules_by_user ON saved_rules (user_id, key);
CREATE UNIQUE INDEX saved_rules_by_server ON saved_rules (server_id, key);
