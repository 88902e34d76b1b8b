"""Studies of an encounter: how hard it is, and how to make it as hard as the GM wants."""
