"""One battle as Python sees it: orders, dice, rulings, its log and its view; and batches of battles, for agents."""
