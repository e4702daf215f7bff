"""Tunge: shed combinations, force pick-ups."""
