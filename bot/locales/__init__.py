"""The translations, and what makes them. A wheel holds only their compiled form."""
