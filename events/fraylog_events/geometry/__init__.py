"""Walls, sight, ways and areas. All is pure and in cells, and only `decide` and the rules call it."""

from .approach import Approach, is_beside
from .areas import Area, Shape, caught, outline
from .grid import places_near
from .lines import Cover, clear_line, cover, slide
from .measure import Body, Place, Way, apart, distance, length_of, walked
from .ways import distance_round_walls, find_way

__all__ = [
    "Approach",
    "Area",
    "Body",
    "Cover",
    "Place",
    "Shape",
    "Way",
    "apart",
    "caught",
    "clear_line",
    "cover",
    "distance",
    "distance_round_walls",
    "find_way",
    "is_beside",
    "length_of",
    "outline",
    "places_near",
    "slide",
    "walked",
]
