"""Walls, sight, ways and areas. All is pure and in cells, and only `decide` and the rules call it."""

from .areas import Area, Shape, caught, outline
from .grid import places_near
from .lines import Cover, clear_line, cover, slide
from .measure import Body, Place, Way, distance, length_of
from .ways import find_way

__all__ = [
    "Area",
    "Body",
    "Cover",
    "Place",
    "Shape",
    "Way",
    "caught",
    "clear_line",
    "cover",
    "distance",
    "find_way",
    "length_of",
    "outline",
    "places_near",
    "slide",
]
