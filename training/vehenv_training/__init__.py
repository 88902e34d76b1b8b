"""Training agents from config files, sweeps, and stress tests of rules. Torch is imported only once training starts."""

from vehenv_training.coaching import CoachingResult, coach
from vehenv_training.config import TrainingConfig, load_config
from vehenv_training.plugins import register_policy
from vehenv_training.records import TrainingResult
from vehenv_training.runs import train
from vehenv_training.stress.results import StressResult
from vehenv_training.stress.stressing import stress
from vehenv_training.sweeps.results import SweepResult
from vehenv_training.sweeps.sweeping import sweep

__all__ = [
    "CoachingResult",
    "StressResult",
    "SweepResult",
    "TrainingConfig",
    "TrainingResult",
    "coach",
    "load_config",
    "register_policy",
    "stress",
    "sweep",
    "train",
]
