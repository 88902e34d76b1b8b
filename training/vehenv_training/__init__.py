"""Training agents from config files. Torch is imported only once `train` is called."""

from vehenv_training.coaching import CoachingResult, coach
from vehenv_training.config import TrainingConfig, load_config
from vehenv_training.runs import TrainingResult, train

__all__ = ["CoachingResult", "TrainingConfig", "TrainingResult", "coach", "load_config", "train"]
