"""The compiled engine: everything that the rulesets share. Nothing here knows a ruleset by name."""
