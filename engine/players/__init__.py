"""Computer players. Each is given one seat's view and nothing else."""

from engine.players.advice import Advice, Reason, advise
from engine.players.levels import Level, choose

__all__ = ["Advice", "Level", "Reason", "advise", "choose"]
