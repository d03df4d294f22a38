"""Game nights: timed rounds at ordinary tables, with points and reseating. Each step is one transaction."""
