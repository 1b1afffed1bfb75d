"""The terminal face: parse, call one action, show the result.

A command imports its actions inside its function, so that `--help` loads no heavy library.
"""
