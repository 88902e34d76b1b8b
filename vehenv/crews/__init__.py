"""Who gives the orders: agents and playbooks, finding them by name, and putting them aboard ships."""
