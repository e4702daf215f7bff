"""What discord.py calls: the slash commands, clicks, and the gateway's events."""
