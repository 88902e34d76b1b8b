"""Numba's side of the engine: making machine code from rules, and keeping it on disk."""
