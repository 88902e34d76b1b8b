"""What agents are offered and told: menus, facts and observations."""
