"""The GM giving a member a post."""

import pytest

from tests.scenes import begin, encounter, of_crew
from vehenv import InputError


@pytest.mark.rule("SAG-04")
def test_the_gm_may_give_any_member_a_post_at_any_time():
    ships = [{"name": name, "size": "huge", "crew": ["pilot", "commander"]} for name in ("Wayfarer", "Raider")]
    battle = begin(encounter(ships[:1], ships[1:], ruleset="saga"))
    menu = battle.menu()
    battle.overrule("Raider", member="commander", role="pilot")
    assert of_crew(battle, "roles", "Raider") == [["passenger"], ["pilot", "commander"]]
    assert battle.menu() == menu
    with pytest.raises(InputError, match="no such gun"):
        battle.overrule("Raider", member="pilot", role="gun_0")
