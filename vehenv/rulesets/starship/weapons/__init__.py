"""Attacks: direct fire, missiles, areas and attack runs."""
