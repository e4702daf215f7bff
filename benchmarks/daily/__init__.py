"""The daily deal at scale: one very large server, and very many small ones."""
