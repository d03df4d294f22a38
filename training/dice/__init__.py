"""Trains the network of the game with a die: python -m training.dice."""
