"""The `vehenv` command. Its modules import the engine only when a command runs, so that `--help` is instant."""
