"""Messages that are asked for and then stay as they are: help, settings, records and refusals."""
