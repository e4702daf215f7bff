"""Where an interaction becomes an action."""
