from tests.engine.tonk.table import play, position


def after_drawing(hand, spreads=()):
    """Seat 0 of three has just drawn the hand's last card."""
    held, _, drawn = hand.rpartition(" ")
    return play(position([held, "QC", "JC"], spreads, stock=f"{drawn} KS"), "draw")
