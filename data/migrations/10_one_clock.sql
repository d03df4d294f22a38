UPDATE tables SET state = table_to_schema_10(CAST(state AS BLOB)) WHERE ended_on IS NULL;
