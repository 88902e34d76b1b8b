"""That a stress report does not mislead: niches, what house rules bring and cure, causes, and fixes to print."""

import json
from dataclasses import replace

import pytest

from tests.training.test_stress import BOTTOMLESS, DUEL, jobs_find_the_rowboats  # noqa: F401 (a fixture)
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents import rate
from vehenv_agents.playbooks.scripts import drilled, line_of
from vehenv_agents.statistics import Estimate, Rate
from vehenv_app.reports.pages import stress_page
from vehenv_app.reports.stress import stress_lines
from vehenv_training import stress
from vehenv_training.stress import tasks
from vehenv_training.stress.claims import FORMS, Claim, Verdict, is_gone
from vehenv_training.stress.contrasts import Hunted, in_order, is_cause_of
from vehenv_training.stress.findings import Evidence, Finding
from vehenv_training.stress.fix_sets import Remedy, check_together
from vehenv_training.stress.fixes import _Levers
from vehenv_training.stress.hunts.hunt import Hunt, HuntResult, LeftOut, Worth
from vehenv_training.stress.options import is_printable, rounded, rulings_on
from vehenv_training.stress.plans import plan_stress

QUICK = {"effort": 0.3, "fixes": False}
ONE_THROW = {"hp": 2, "base": "dinghy"}
GLASS = DUEL | {"players": {"ships": [ONE_THROW]}, "enemies": {"ships": [ONE_THROW]}}


def test_house_rules_lead_with_what_they_bring_and_list_what_they_cure(tmp_path):
    """Any hit sinks these boats, so the first decides. With no throws, none does, and no battle ends."""
    result = stress(GLASS, tmp_path, settings=QUICK | {"kinds": ["stall", "snowball"]}, options={"banned": ["throw"]})
    assert [(each.kind, each.new) for each in result.findings] == [("stall", True)]
    assert result.findings[0].evidence.under_stock.value < 0.5
    assert [(each.kind, each.compared.value) for each in result.cured] == [("snowball", 0)]
    stored = json.loads((tmp_path / "stress.json").read_text())
    assert (stored["findings"][0]["new"], len(stored["cured"])) == (True, 1)
    assert {str(each) for each in (tmp_path / "findings").iterdir()} == {
        stored["findings"][0]["evidence"][key] for key in ("playbook_file", "battle")
    }
    for text in ("\n".join(stress_lines(result)), stress_page(result)):
        assert "Your house rules bring 1 of them, and cure 1." in text
        assert "Drawn battles hide other faults" in text


def test_a_change_to_the_stock_ships_can_be_the_cause(tmp_path):
    rules = {"ships": {"dinghy": {"hp": 2}}}
    result = stress("rowboat", tmp_path, settings={"effort": 0.3, "kinds": ["snowball"], "stock": False}, options=rules)
    (finding,) = result.findings
    assert (finding.new, finding.evidence.rests_on_options) == (True, ["ships"])
    assert [(each.options, each.removes) for each in finding.fixes] == [({"ships": {}}, True)]


def test_house_rules_that_could_not_be_left_out_are_not_cleared(tmp_path):
    """A stock dinghy has only 20 HP."""
    sturdy = {"ships": [{"base": "dinghy", "current_hp": 35}]}
    rules = BOTTOMLESS | {"ships": {"dinghy": {"hp": 40}}}
    settings = QUICK | {"kinds": ["stall"]}
    result = stress(DUEL | {"players": sturdy, "enemies": sturdy}, tmp_path, settings=settings, options=rules)
    assert "could not try the stock rules" in next(stress_lines(result))
    assert "Also there" not in stress_page(result)


def test_what_the_stock_rules_have_too_is_not_blamed_on_a_house_rule(tmp_path):
    """Any hit sinks these boats, whatever a bail heals."""
    result = stress(GLASS, tmp_path, settings={"effort": 0.3, "kinds": ["snowball"]}, options={"bail_dice": "2d6"})
    assert [(each.kind, each.new, each.evidence.rests_on) for each in result.findings] == [
        ("snowball", False, "source rules")
    ]
    assert result.cured == []
    assert "Also there under the stock rules" in stress_page(result)


def test_a_verb_with_a_niche_is_not_useless_and_its_file_shows_why(tmp_path):
    """Any two hits sink these boats, so a throw is always worth more than a bail. A sturdier boat has time for it."""
    frail = {"ships": [ONE_THROW | {"hp": 5}]}
    glass = DUEL | {"players": frail, "enemies": frail}
    settings = QUICK | {"kinds": ["dominated"], "stock": False}
    result = stress(glass, tmp_path, settings=settings, options=BOTTOMLESS)
    (niche,) = result.niches
    assert (niche.verb, result.findings) == ("bail", [])
    assert {each.name: each.verdict for each in result.verbs}["bail"] == "niche"
    ratings = [rate(niche.encounter_file, crew, battles=1500, compare=False) for crew in (None, niche.playbook_without)]
    with_it, without = (each.players_win.value + each.draw.value / 2 for each in ratings)
    assert with_it - without == pytest.approx(niche.effect.value, abs=0.07)
    assert "Niches" in stress_page(result)


def test_of_two_fixes_that_make_a_stall_together_the_later_is_left_out(tmp_path):
    """A bail that never works is harmless at any size, and so is a sure one of 1 HP."""
    rules = {"bail_dc": 99, "bail_dice": "1d1"}
    hunt, stall = duel_hunt(tmp_path, rules)
    claim = replace(stall, form="spiral", ours=stall.theirs)  # which no rule of rowboat's can bring back
    fixes = check_together(hunt, [Remedy({key: each}, claim) for key, each in BOTTOMLESS.items()])
    assert (fixes.options, fixes.faults) == ({"bail_dice": "20d6"}, [])
    assert [(each.options, each.reason) for each in fixes.left_out] == [({"bail_dc": 1}, "it makes a stall with bail")]


def duel_hunt(folder, rules):
    """With a claim that bailing stalls the duel."""
    stress(DUEL, folder, settings=QUICK | {"kinds": ["stall"], "stock": False})
    task = tasks.kept(folder / "jobs/matchups-1/task.json", tasks.Task)
    base, bail = drilled(get_ruleset("rowboat")), (line_of({"do": "bail"}),)
    claim = Claim("stall", task.plan.scenes, bail + base, base, verbs=("bail",))
    return Hunt(replace(task.plan, rules=rules), task.lore, "together"), claim


def test_a_fix_that_undoes_a_graver_one_is_left_out(tmp_path):
    """A boat that bails 1 HP sinks, unless nobody may throw."""
    hunt, stall = duel_hunt(tmp_path, BOTTOMLESS)
    unsinkable = {"banned": ["throw"]}
    lesser = replace(stall, form="spam", reference=stall.theirs)
    fixes = check_together(hunt, [Remedy({"bail_dice": "1d1"}, stall), Remedy(unsinkable, lesser)])
    assert (fixes.options, fixes.unmended) == ({"bail_dice": "1d1"}, [])
    assert fixes.left_out == [LeftOut(unsinkable, "it brings back the stall finding about bail")]


def test_a_change_that_draws_every_battle_cures_nothing(tmp_path):
    hunt, stall = duel_hunt(tmp_path, {})
    levers = _Levers(hunt, replace(stall, form="spam", ours=stall.theirs, reference=stall.theirs), (), False)
    assert [levers.makes_draws(each) for each in ({"banned": ["throw"]}, {"bail_dc": 15})] == [True, False]


def test_a_files_format_is_no_house_rule(tmp_path):
    settings = {"effort": 0.3, "kinds": ["stall"], "stock": False}
    (found,) = stress(GLASS, tmp_path, settings=settings, options={"format": 2, "banned": ["throw"]}).findings
    assert found.evidence.rests_on_options == ["banned"]


@pytest.mark.parametrize(("lost", "is_new"), [([], False), (["bail"], True)])
def test_a_niche_that_was_only_not_found_again_is_not_blamed_on_the_house_rules(lost, is_new):
    niche, idle = (
        Verdict(Claim(form, (), (), (), verbs=("bail",)), Estimate(0, 0, 9), {}) for form in ("niche", "idle")
    )
    stock = Hunted([HuntResult(worth=[Worth("bail", cost=idle.effect)], niches=[niche])], "throw")
    assert stock.lacks(idle, lost) is is_new


def finding(kind, verb, is_new):
    evidence = Evidence("", Rate(1, 1, 1), 0, 1, {}, {}, [], [])
    return Finding(kind, [verb], "", evidence, [], [], [], new=is_new)


def test_the_verb_that_a_house_rule_names_ranks_above_its_symptoms_and_the_old_findings():
    airship, house = get_ruleset("airship"), ["emergency_repair_dice"]
    old, symptom = finding("stall", "evade", False), finding("dominant", "command", True)
    cause = finding("dominant", "emergency_repair", True)
    assert in_order([old, symptom, cause], airship, house) == [2, 1, 0]
    assert [is_cause_of(cause, each, "fire", airship, house) for each in (symptom, old)] == [True, False]
    assert not is_cause_of(symptom, cause, "fire", airship, house)


@pytest.mark.parametrize(
    ("name", "value", "is_fit"),
    [
        ("command_dc", 36, False),
        ("command_dc", 18, True),
        ("repair_dc", 2, False),
        ("sensors_effect", [0, 0, 0], False),
    ],
)
def test_a_ban_in_disguise_is_never_suggested(name, value, is_fit):
    assert is_printable(name, value) is is_fit


def test_large_numbers_are_round():
    assert rounded([7, 128, 212]) == [7, 130, 210]


def test_what_a_module_does_is_our_ruling_and_what_a_gun_does_is_not():
    airship = get_ruleset("airship")
    assert (rulings_on(airship, ["sensors"]), rulings_on(airship, ["light"])) == (["sensors_effect"], [])


@pytest.mark.parametrize(("there", "is_cured"), [(0.49, False), (0.3, True), (0.6, False)])
def test_missing_the_bar_by_a_hair_is_no_cure(there, is_cured):
    assert is_gone(FORMS["stall"], Estimate(0.52, 0.01, 1000), Estimate(there, 0.01, 1000)) is is_cured


def test_the_stock_hunt_drops_an_encounters_own_house_rules_too():
    plan = plan_stress(DUEL | {"options": {"bail_dc": 3}})
    assert (plan.stock.rules, plan.stock.scenes[0].load({}).document["options"]) == ({}, {})
    assert plan_stress(DUEL).stock is None
