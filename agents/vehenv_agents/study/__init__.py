"""What agents and search can tell a person about a battle."""
