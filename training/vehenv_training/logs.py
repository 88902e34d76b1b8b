"""A run's TensorBoard logs."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from stable_baselines3.common.logger import HumanOutputFormat, KVWriter, Logger, TensorBoardOutputFormat
from torch.utils.tensorboard import SummaryWriter

from vehenv_training.trainer import Trainer


class _Board(TensorBoardOutputFormat):
    def __init__(self, folder: Path, purge_step: int) -> None:
        self.writer, self._is_closed = SummaryWriter(str(folder), purge_step=purge_step), False


@contextmanager
def logging_to(folder: Path, verbose: int, after: int | None = None) -> Iterator[Logger]:
    """With `after`, what an interrupted run logged beyond that step is withdrawn."""
    if after is not None:  # TensorBoard reads files in the order of their names, which hold the time in seconds
        time.sleep(1 - time.time() % 1)
    # TensorBoard takes the first purge that it meets for the start of the run, so a fresh run makes one too.
    outputs: list[KVWriter] = [_Board(folder, 0 if after is None else after + 1)]
    if verbose:  # SB3 refuses two names that are alike once it has cut them short, so none is cut
        outputs.append(HumanOutputFormat(sys.stderr, max_length=sys.maxsize))
    logger = Logger(str(folder), outputs)
    try:
        yield logger
    finally:
        logger.close()


def log_episodes(logger: Logger, trainer: Trainer) -> None:
    """Scores, battle length and the use of each verb, since the last call."""
    env, ruleset, names = trainer.env, trainer.config.ruleset, [*trainer.config.opponent_names, "league"]
    logger.record("time/ship_turns", env.ship_turns)
    if env.finished:
        logger.record("battle/rounds", np.mean([each.rounds for each in env.finished]))
    for index, name in enumerate(names):
        if scores := [each.score for each in env.finished if min(each.opponent, len(names) - 1) == index]:
            logger.record(f"score/vs_{name}", np.mean(scores))
    for role, uses in zip(ruleset.terms.roles, env.episodes.tally, strict=True):
        for verb in ruleset.verbs if trainer.config.spec.action_mode == "whole_menu" else ruleset.v0.verbs:
            if uses.any() and (uses[verb] or ruleset.terms.role_verbs[role] >> verb & 1):
                logger.record(f"verbs_{role.id}/{verb.id}", uses[verb] / uses.sum())
    env.finished.clear()
    env.episodes.tally[:] = 0
