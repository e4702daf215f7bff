"""The rules of Tunge and Tonk."""
