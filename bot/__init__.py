"""The Discord bot. Internal: anything here may change between releases."""
