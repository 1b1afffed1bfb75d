"""The rules, what each player sees, and the bots. Standard library only."""
