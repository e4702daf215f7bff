"""Tunge on screen."""
