"""The terminal interface: a command takes its input, calls one feature, and returns a reply."""
