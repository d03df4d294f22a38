"""Reading what people type. Text is read whole, or not at all: no word of it is ever dropped."""
