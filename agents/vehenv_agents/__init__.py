"""Trained agents, played with NumPy alone; the arena that measures agents; advice from search; and game prep."""

from vehenv_agents.arena.ladders import Ladder, ladder
from vehenv_agents.arena.matches import MatchResult, match
from vehenv_agents.arena.rates import Rate
from vehenv_agents.study.advice import Advice, advise
from vehenv_agents.study.balancing import Balanced, balance
from vehenv_agents.study.cards import TacticsCard, card
from vehenv_agents.study.crews import Crews, crew
from vehenv_agents.study.odds import Odds, odds
from vehenv_agents.study.rating import Rating, rate
from vehenv_agents.study.reviewing import Review, review

__all__ = [
    "Advice",
    "Balanced",
    "Crews",
    "Ladder",
    "MatchResult",
    "Odds",
    "Rate",
    "Rating",
    "Review",
    "TacticsCard",
    "advise",
    "balance",
    "card",
    "crew",
    "ladder",
    "match",
    "odds",
    "rate",
    "review",
]
