"""Speed, memory and strength, measured. docs/performance.md holds the latest figures."""
