"""One vehicle: its statistics, the rolls of its crew, damage and repairs."""
