-- Preferences and a server's settings gain `language`, which is chosen.

-- The language that Discord last reported, for messages that answer no interaction. NULL is English.
ALTER TABLE people ADD COLUMN discord_language TEXT;
ALTER TABLE servers ADD COLUMN discord_language TEXT;
