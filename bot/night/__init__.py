"""Game nights: rounds of short matches on the ordinary tables, and a champion."""
