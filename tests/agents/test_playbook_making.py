"""The mutator and the distiller that cards, crews and `stress` share."""

import numpy as np

from vehenv_agents.playbooks.distilling import Candidates, Choice, distil
from vehenv_agents.playbooks.mutation import mutate
from vehenv_agents.playbooks.repertoire import FreeLines, Repertoire
from vehenv_agents.playbooks.scripts import keys_of, line_of

FIRE, MOVE = line_of({"do": "fire"}), line_of({"do": "move"})
REPERTOIRE = Repertoire({}, {"fire": [FIRE], "move": [MOVE]}, {"fire": ["a", "b", "c"]}, {}, {}, None)


def test_loosening_a_line_drops_exactly_one_condition():
    line, random = line_of({"do": "fire", "if": ["x", "y", "z"]}), np.random.default_rng(0)
    altered = {tuple(keys_of(FreeLines(REPERTOIRE).altered(line, random)).get("if", ())) for _ in range(400)}
    assert altered == {("x", "y"), ("x", "z"), ("y", "z"), ("y", "z", "a"), ("y", "z", "b"), ("y", "z", "c")}


def test_a_mutant_changes_one_line_of_the_verbs_asked_for_and_stays_within_the_limit():
    random, lengths = np.random.default_rng(0), set()
    for _ in range(200):
        mutant = mutate((FIRE, MOVE), FreeLines(REPERTOIRE, verbs=["fire"]), 2, random)
        assert MOVE in mutant
        lengths.add(len(mutant))
    assert lengths == {1, 2}


def test_a_special_case_goes_in_front_of_the_general_line_with_its_condition():
    """The teacher repairs in the last of four moments, in which it is hurt, and otherwise fires."""
    fire, repair, hurt = [1, 1, 1, 0], [0, 0, 0, 1], [False, False, False, True]
    candidates = Candidates(
        np.ones((2, 4), bool), np.float32([fire, repair]), np.zeros(4, np.float32), np.array([hurt])
    )
    assert distil(candidates, 5) == [Choice(1, 0), Choice(0, None)]
    assert distil(candidates, 1) == [Choice(0, None)]


def test_no_line_is_chosen_that_does_worse_than_what_would_happen_otherwise():
    assert distil(Candidates(np.ones((1, 2), bool), np.float32([[1, 0]]), np.float32([0.6, 0.6])), 3) == []
