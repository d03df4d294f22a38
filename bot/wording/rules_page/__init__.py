"""The questions that the rules page answers, and every answer that each can have."""
