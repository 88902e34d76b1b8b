"""Enemies for the GM to run: tactics cards, and named crews with character."""
