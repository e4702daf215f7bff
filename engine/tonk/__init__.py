"""Tonk: knock rummy, by the rules of TonkBit."""
