"""Tonk on screen."""
