"""Trained agents, played with NumPy alone, and the arena that measures agents."""

from vehenv_agents.arena.matches import MatchResult, match
from vehenv_agents.arena.rates import Rate

__all__ = ["MatchResult", "Rate", "match"]
