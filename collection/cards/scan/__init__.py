"""What a scan finds, as facts that every layer can use."""
