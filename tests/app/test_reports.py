"""Abilities and creatures on printed cards and in reports."""

import re
from types import SimpleNamespace

import pytest

import vehenv
import vehenv_agents
from tests.app.test_table_abilities import BEAST, BLAST, ours
from tests.app.test_table_api import duel
from tests.shipped import RULESETS
from vehenv_agents import Rate, TacticsCard
from vehenv_agents.study.enemies.cards import CardLine, Page
from vehenv_app.reports.pages import card_page, rating_page
from vehenv_app.reports.prep import card_lines, card_score


def card_for(ruleset, enemy, **keys):
    encounter, odds = vehenv.load_encounter(duel(ruleset, [ours(ruleset)], [enemy], **keys)), Rate(0.5, 0.4, 0.6)
    page = Page([enemy["name"]], [CardLine("Move, before firing", "", "close", "Close.")])
    return TacticsCard([page], 1, 1, odds, odds, odds, {"lines": []}, encounter)


def boxes(page):
    return {label: marks.count("<i") for label, marks in re.findall(r"<span>([^<]+) ((?:<i></i>)+)</span>", page)}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_creatures_card_has_nothing_of_a_ships(ruleset):
    card = card_for(ruleset, BEAST)
    page = card_page(card)
    assert boxes(page) == {"HP (5 a box)": 20, "Spines shots": 1, "Breath recharging": 1}
    assert not re.search(r"gun|member|roles|firing|hull", page.partition("<article")[2])
    for printed in (page, "\n".join(card_lines(card))):
        assert "it makes 2 attacks" in printed
        assert "enemy within 3, 3d6 damage, recharge 5-6" in printed


def test_a_card_counts_uses_and_leaves_out_what_is_banned():
    ship = ours(name="Theirs", at=[20, 10], abilities=[BLAST | {"name": "<b>"}, "fireball"])
    page = card_page(card_for("airship", ship, options={"banned": ["fireball"]}))
    assert (boxes(page)["&lt;b&gt;"], "Fireball" in page) == (2, False)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_rating_calls_a_creature_no_pilot(ruleset):
    page = rating_page(vehenv_agents.rate(duel(ruleset, [ours(ruleset)], [BEAST]), battles=50, threads=1))
    assert re.findall(r"<h3>The enemies: (.*?)</h3>", page) == ["creatures"]
    assert "slain" in page


@pytest.mark.parametrize(("own", "words"), [(0.3, "weaker than drilled"), (0.5, "easier by hand"), (0.58, None)])
def test_a_card_says_where_it_falls_short(own, words):
    rates = {"enemies_win": own, "ace_enemies_win": 0.6, "drilled_enemies_win": 0.4}
    card = SimpleNamespace(battles=1000, **{key: Rate(each, each - 0.03, each + 0.03) for key, each in rates.items()})
    assert words in card_score(card) if words else card_score(card).endswith(").")
