"""The game in words and pictures: cards, rules, plays and the board."""
