"""Spreadsheets, deck files and catalog files, in and out."""
