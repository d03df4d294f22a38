"""Computer players. Each is given one seat's view and nothing else."""

from engine.players.advice import Advice, Reason, advise
from engine.players.levels import Level, choose
from engine.players.winning import NOISE, chances, chances_of_many

__all__ = ["NOISE", "Advice", "Level", "Reason", "advise", "chances", "chances_of_many", "choose"]
