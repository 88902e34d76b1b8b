"""Sweeps: a run for each seed and each combination of settings, and what they show together."""
