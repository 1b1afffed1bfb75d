"""The tables. Their layout is a released format: a change needs a migration."""
