"""Running battles for Python: the kernels that it calls, episodes and ledgers."""
