"""Storage. Internal: anything here may change between releases."""
