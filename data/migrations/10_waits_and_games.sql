-- Records gain fields that have defaults, and there are more places, kinds of step and meanings for cards.
UPDATE tables SET state = table_to_schema_10(CAST(state AS BLOB)) WHERE ended_on IS NULL;

ALTER TABLE results ADD COLUMN game TEXT NOT NULL DEFAULT 'cards';

ALTER TABLE people ADD COLUMN tips_seen TEXT NOT NULL DEFAULT '';
