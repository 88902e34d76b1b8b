"""Looking ahead by rollouts."""
