"""The user's data: one SQLite file, its transactions and its history."""
