"""Pictures of cards and numbers. They hold no words, so every language shares them."""

from bot.pictures.chart import RatingChart
from bot.pictures.layouts import Examples, Felt, Hand, Hands
from bot.pictures.picture import Picture
from bot.pictures.sprites import warm_up

__all__ = ["Examples", "Felt", "Hand", "Hands", "Picture", "RatingChart", "warm_up"]
