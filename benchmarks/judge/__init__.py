"""Fits the judge's networks by seeded self-play."""
