"""From an encounter file, or a seed, to the records of its vehicles."""
