"""Studies of one battle: its odds, advice for its next order, and a review of it."""
