"""`stress`: finding degenerate tactics from verbs, facts, options and outcomes, with no knowledge of any ruleset."""
