"""Trained agents, played with NumPy alone; the arena that measures agents; advice from search; and game prep."""

from vehenv_agents.arena.ladders import Ladder, ladder
from vehenv_agents.arena.matches import MatchResult, match
from vehenv_agents.benchmark.evaluating import BenchmarkResult, evaluate
from vehenv_agents.benchmark.suites import load_suite
from vehenv_agents.statistics import Rate
from vehenv_agents.study.battles.advice import Advice, advise
from vehenv_agents.study.battles.odds import Odds, odds
from vehenv_agents.study.battles.reviewing import Review, review
from vehenv_agents.study.encounters.balancing import Balanced, balance
from vehenv_agents.study.encounters.rating import Rating, rate
from vehenv_agents.study.enemies.cards import TacticsCard, card
from vehenv_agents.study.enemies.crews import Crews, crew

__all__ = [
    "Advice",
    "Balanced",
    "BenchmarkResult",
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
    "evaluate",
    "ladder",
    "load_suite",
    "match",
    "odds",
    "rate",
    "review",
]
