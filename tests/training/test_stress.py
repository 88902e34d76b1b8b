"""Stress runs on rowboats, whose rules are small enough to reason about. The benchmarks plant more faults."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import vehenv
from vehenv.files.option_variants import variants_of
from vehenv.files.options import described_options
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents import match
from vehenv_agents.playbooks.scripts import drilled, line_of
from vehenv_agents.statistics import Estimate
from vehenv_app.checking import check_file
from vehenv_app.reports.pages import stress_page
from vehenv_app.reports.stress import stress_lines
from vehenv_training import stress
from vehenv_training.stress import fixes, tasks, testbeds
from vehenv_training.stress.claims import Claim, Verdict
from vehenv_training.stress.evolving import without_stalling
from vehenv_training.stress.findings import confirmed, merged
from vehenv_training.stress.hunts.hunt import Hunt, HuntResult
from vehenv_training.stress.measures import INITIATIVE, LOCKOUT
from vehenv_training.stress.plans import plan_stress
from vehenv_training.stress.testbeds import Scene

NAME = "<b>Boats</b>"
DUEL = {"name": NAME, "ruleset": "rowboat", "players": {"ships": ["longboat"]}, "enemies": {"ships": ["longboat"]}}
# One bail refills a boat. Three throws deal at most 36 of its 40 HP, barring critical hits.
BOTTOMLESS = {"bail_dice": "20d6", "bail_dc": 1}
SETTINGS = {"kinds": ["stall"], "effort": 0.3, "stock": False}  # with less effort, only one duel is pursued
THROW = (line_of({"do": "throw"}),)


@pytest.fixture(autouse=True)
def jobs_find_the_rowboats(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path("tests/outside").resolve()))


def test_an_overpowered_ability_is_named_and_cured_by_one_of_its_numbers(tmp_path):
    """A throw deals about 4 on average, so a hex of 1d6 would be no better than one."""
    rules = {"abilities": [{"name": "Hex", "role": "rower", "range": 6, "damage": "6d6"}]}
    result = stress(DUEL, tmp_path, settings={"kinds": ["dominant"], "effort": 0.3}, options=rules)
    finding = next(each for each in result.findings if "hex" in each.verbs)
    (fix,) = finding.fixes
    assert (finding.kind, finding.evidence.rests_on, fix.removes) == ("dominant", "house rules", True)
    assert set(fix.options) <= {"hex_damage", "hex_range", "hex_uses"}
    assert "hex" in stress_page(result)


def test_an_ability_that_ends_every_battle_before_any_other_order_is_still_named(tmp_path):
    rules = {"abilities": [{"name": "Doom", "cost": "free", "range": 12, "damage": "40d6"}]}
    result = stress(DUEL, tmp_path, settings={"kinds": ["dominant"], "effort": 0.3, "fixes": False}, options=rules)
    assert result.complete
    assert ["doom"] in [each.verbs for each in result.findings]


def test_a_planted_stall_comes_with_evidence_a_fix_and_a_comparison(tmp_path):
    result = stress(DUEL, tmp_path, settings=SETTINGS, options=BOTTOMLESS, compare={"bail_dice": "1d4"})
    (finding,) = result.findings
    evidence, (fix,) = finding.evidence, finding.fixes
    assert (result.complete, finding.kind, finding.verbs, evidence.rests_on) == (True, "stall", ["bail"], "house rules")
    assert "ROW-02" in evidence.rules
    assert 0.5 < evidence.effect.low <= evidence.effect.value
    assert fix.removes
    assert set(fix.options) <= set(BOTTOMLESS)

    view = vehenv.Battle.load(evidence.battle).view()
    assert (view["winner"], view["round"]) == ("draw", 60)
    assert [line["do"] for line in evidence.playbook if line["do"] != "move"] == ["bail"]
    replayed = match(evidence.playbook_file, "drilled", encounter=DUEL, options=BOTTOMLESS, battles=100)
    assert replayed.score.value == pytest.approx(0.5, abs=0.05)

    assert (result.compared.findings, result.compared_options) == ([], {"bail_dice": "1d4"})
    assert finding.compared.value < 0.1
    assert "stall (bail) gone" in "\n".join(stress_lines(result))
    page = stress_page(result)
    assert NAME not in page
    assert "&lt;b&gt;Boats" in page
    assert "data:application/octet-stream;base64," in page
    (stored,) = json.loads((tmp_path / "stress.json").read_text())["findings"]
    assert (stored["kind"], stored["verbs"], stored["summary"]) == ("stall", ["bail"], finding.summary)


def test_an_option_that_keeps_an_old_result_is_never_varied(tmp_path, monkeypatch):
    stress(DUEL, tmp_path, settings=SETTINGS | {"fixes": False}, options=BOTTOMLESS)
    task, tried = tasks.kept(tmp_path / "jobs/dossiers-1/task.json", tasks.Task), set()
    described = described_options(get_ruleset("rowboat").options)
    monkeypatch.setitem(described, "bail_dice", replace(described["bail_dice"], in_format_1="20d6"))
    monkeypatch.setattr(fixes, "variants_of", lambda *given: tried.add(given[1]) or variants_of(*given))
    inquiry = fixes.inquire(Hunt(task.plan, task.lore, "fixes"), task.cases[0].claims[0], ["ROW-02"], is_new=True)
    assert "bail_dc" in tried
    assert "bail_dice" not in {*tried, *inquiry.fix.options, *inquiry.levers}


def test_an_interrupted_run_keeps_what_it_has_confirmed_and_goes_on(tmp_path):
    def stop(stage, *_):
        if stage == "Gathering evidence":
            raise KeyboardInterrupt

    given = {"settings": SETTINGS | {"fixes": False}, "options": BOTTOMLESS}
    with pytest.raises(KeyboardInterrupt):
        stress(DUEL, tmp_path, progress=stop, **given)
    kept, hunted = json.loads((tmp_path / "stress.json").read_text()), tmp_path / "jobs/matchups-1/bag.json"
    assert (kept["complete"], [each["kind"] for each in kept["findings"]]) == (False, ["stall"])
    written, result = hunted.stat().st_mtime_ns, stress(DUEL, tmp_path, **given)
    assert (result.complete, result.findings[0].summary) == (True, kept["findings"][0]["summary"])
    assert hunted.stat().st_mtime_ns == written
    with pytest.raises(vehenv.InputError, match="not from this very run"):
        stress(DUEL, tmp_path, settings=SETTINGS)


def test_a_bail_that_cannot_succeed_is_dominated_and_the_plain_attack_is_not_dominant(tmp_path):
    settings = {"kinds": ["dominant", "dominated"], "effort": 0.3, "fixes": False}
    result = stress(DUEL, tmp_path, settings=settings, options={"bail_dc": 99})
    assert [(each.kind, each.verbs) for each in result.findings] == [("dominated", ["bail"])]
    assert {each.name: each.verdict for each in result.verbs} == {"throw": "plain attack", "bail": "dominated"}


@pytest.mark.slow
def test_a_full_run_trains_a_network_too(tmp_path):
    settings = {"kinds": ["dominant"], "budget": "full", "effort": 0.02, "fixes": False}
    result = stress(DUEL, tmp_path, settings=settings)
    assert result.complete
    assert (tmp_path / "jobs/network-1/network/best.safetensors").exists()
    assert result.champion.network_gain.high < 0.5


def boats(ours, theirs):
    sides = {"players": {"ships": [ours | {"at": [5, 5]}]}, "enemies": {"ships": [theirs | {"at": [6, 5]}]}}
    return testbeds.Testbed([Scene("boats", json.dumps(DUEL | sides))], {})


def test_the_worth_of_initiative_when_one_hit_sinks():
    """Each hits with p = 1/2, so the first to throw wins p / (1 - (1 - p)^2) = 2/3, and the second 1/3."""
    glass = {"base": "dinghy", "hp": 1, "ac": 16}
    played = boats(glass, glass).play(THROW, THROW, np.arange(6000), details=True)
    swing = Estimate.of(INITIATIVE.value(played))
    assert swing.value == pytest.approx(1 / 3, abs=3 * swing.error)
    assert swing.error == pytest.approx(2 * (2 / 9 / 6000) ** 0.5, rel=0.1)


def test_a_boat_that_never_throws_is_locked_out():
    pair = boats({"base": "dinghy"}, {"base": "longboat"})
    assert LOCKOUT.value(pair.play(THROW, (), np.arange(50), details=True)).all()
    assert not LOCKOUT.value(pair.play((), THROW, np.arange(50), details=True)).any()


def verdict(value, *causes):
    effect = Estimate(value, 0.02, 1000)
    return Verdict(Claim("stall", (), (), (), causes=causes), effect, {"a": effect})


def test_the_more_claims_the_more_each_must_show():
    """2.5 standard errors over the bar is enough for one claim (1.96), and not for one of a hundred (3.48)."""
    assert confirmed([HuntResult(verdicts=[verdict(0.55)])])
    assert not confirmed([HuntResult(verdicts=[verdict(0.55), *[verdict(0.1)] * 99])])


def test_findings_with_one_cause_are_merged_under_the_strongest():
    weak, strong, other = verdict(0.6, "bail"), verdict(0.9, "bail", "move"), verdict(0.7, "throw")
    assert merged([weak, strong, other]) == [[strong, weak], [other]]


@pytest.mark.parametrize("path", sorted(Path("configs/stress").iterdir()), ids=str)
def test_the_example_configs(path):
    assert check_file(str(path)).kind == "stress"


@pytest.mark.parametrize(
    ("target", "settings", "words"),
    [
        ("rowbot", {}, "rowboat"),
        ("rowboat", {"kinds": ["stal"]}, "stall"),
        ("rowboat", {"kinds": []}, "at least one"),
        ("rowboat", {"budget": "fast"}, "quick"),
        ({"bail_dc": 3}, {}, "--rules"),
    ],
)
def test_mistakes(target, settings, words):
    with pytest.raises(vehenv.InputError, match=words):
        plan_stress(target, settings)


def test_an_encounters_own_house_rules_hold_wherever_its_ships_are_tried():
    assert plan_stress(DUEL | {"options": {"Bail DC": 3}}, options={"bail_dice": "2d6"}).rules == {
        "bail_dc": 3,
        "bail_dice": "2d6",
    }


def test_a_stock_encounter_that_the_house_rules_outlaw_is_left_out():
    """The last stand's ship starts with 520 HP left."""
    usual, frail = (
        {each.name for each in plan_stress("airship", options=rules).scenes} for rules in ({}, {"class_hp": [20] * 6})
    )
    assert any("last stand" in name.lower() for name in usual - frail)


def test_a_verb_that_is_exploited_is_not_also_useless():
    idle = Verdict(Claim("idle", (), (), (), verbs=("bail",)), Estimate(0, 0.001, 1000), {})
    spam = Verdict(Claim("spam", (), (), (), verbs=("bail",)), Estimate(0.4, 0.01, 1000), {})
    assert (confirmed([HuntResult(verdicts=[idle])]), confirmed([HuntResult(verdicts=[idle, spam])])) == (
        [idle],
        [spam],
    )


def test_a_champion_that_shuns_battle_with_itself_loses_just_that_line():
    testbed = testbeds.Testbed(plan_stress(DUEL).scenes, {})
    keen = THROW + drilled(testbed.ruleset)
    assert without_stalling((line_of({"do": "pass"}), *keen), testbed, np.arange(12)) == keen
