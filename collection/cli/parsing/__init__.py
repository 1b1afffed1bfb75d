"""From the words on the command line to arguments, help and usage errors."""
