"""Making playbooks: changing their lines, learning lines from a teacher, and tuning them by play."""
