"""Trained agents, played with NumPy alone, the arena that measures agents, and advice from search."""

from vehenv_agents.arena.matches import MatchResult, match
from vehenv_agents.arena.rates import Rate
from vehenv_agents.study.advice import Advice, advise
from vehenv_agents.study.odds import Odds, odds

__all__ = ["Advice", "MatchResult", "Odds", "Rate", "advise", "match", "odds"]
