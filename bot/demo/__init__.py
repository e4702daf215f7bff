"""The demo: the real bot in SimCord, a simulated Discord, served to a browser."""
