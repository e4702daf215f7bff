"""What people can do. A button and its slash command lead to the same action."""
