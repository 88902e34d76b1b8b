"""The frozen benchmark of each ruleset, and scoring agents on it."""
