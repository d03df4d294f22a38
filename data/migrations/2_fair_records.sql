ALTER TABLE tables ADD COLUMN parent_id INTEGER;
-- The state is damaged. The row is kept, as if it had ended, and no query loads it.
ALTER TABLE tables ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;

UPDATE tables SET parent_id = json_extract(state, '$.venue.parent_id') WHERE json_valid(state);

UPDATE posts SET post = json_set(post, '$.shown.stage', (
    SELECT CASE
        WHEN ended_on IS NOT NULL THEN 'result'
        WHEN (SELECT seated FROM members WHERE members.table_id = id AND user_id = audience) THEN 'hand'
        ELSE 'unseated'
    END
    FROM tables WHERE id = posts.table_id
)) WHERE audience != 0 AND json_valid(post);

-- A turn that a person took is the only kind whose card was not drawn at once. Entries with no
-- action are the deal and draws by hand.
UPDATE tables SET state = table_to_schema_2(CAST(state AS BLOB), (
    SELECT json_group_array(json_array(number, NOT json_extract(entry, '$[1]')))
    FROM log WHERE table_id = tables.id AND json_valid(entry) AND json_type(entry, '$[0]') != 'null'
));

ALTER TABLE heartbeat ADD COLUMN saved_on REAL;
ALTER TABLE heartbeat ADD COLUMN delivery_fault TEXT NOT NULL DEFAULT '';
ALTER TABLE heartbeat ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
