"""What differs between Windows, macOS and Linux: icons, message windows, the running app."""

APP_NAME = "Les familles"
