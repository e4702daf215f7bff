"""Scenes of trouble with Discord, the database or the machine, under latency and limits."""
