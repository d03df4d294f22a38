-- Preferences and standings are in the new format as they stand.
UPDATE tables SET state = table_to_schema_3(CAST(state AS BLOB));
UPDATE log SET entry = entry_to_schema_3(CAST(entry AS BLOB));
UPDATE posts SET post = post_to_schema_3(CAST(post AS BLOB));
UPDATE channel_options SET options = options_to_schema_3(CAST(options AS BLOB));
UPDATE servers SET settings = settings_to_schema_3(CAST(settings AS BLOB)) WHERE settings IS NOT NULL;
