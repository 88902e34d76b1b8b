"""A real package, since pgx, which `make bench` installs, has a `tests` that would otherwise hide this one."""
