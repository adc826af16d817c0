"""The commands for whoever runs a server: serving, backups, tokens and the care of tables."""
