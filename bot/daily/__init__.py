"""The daily deal: the same cards for a whole server, played alone and then compared."""
