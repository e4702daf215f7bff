"""A table's life: lobby, seats, clock and stand-ins. `service` applies its pure transitions."""
