"""The rulesets that come with vehenv. `ruleset_names()` also finds the one in tests/outside."""

RULESETS = ("airship", "saga", "starship")
