"""The rulesets, each in its own folder, and what they have in common on the Python side."""
