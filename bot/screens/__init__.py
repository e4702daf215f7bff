"""A view in, a message out. No I/O."""
