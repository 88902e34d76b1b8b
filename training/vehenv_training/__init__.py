"""Training agents from config files. Torch is imported only once `train` is called."""

from vehenv_training.config import TrainingConfig, load_config
from vehenv_training.runs import TrainingResult, train

__all__ = ["TrainingConfig", "TrainingResult", "load_config", "train"]
