"""Abilities, which are data in the record: using them, the effects that they leave, and what they are worth."""
