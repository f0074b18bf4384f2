"""Weapons, siege engines and shields."""

from typing import Annotated, Literal

from msgspec import Meta

from ...rules import Catalogue, Record, about, read_table, with_article

ItemName = Annotated[str, Meta(min_length=1, max_length=80)]
Factor = Annotated[int, Meta(ge=-20, le=20)]
Kilograms = Annotated[float, Meta(ge=0, le=100_000)]
_Hands = Annotated[int, Meta(ge=1, le=2)]


class Weapon(Record, frozen=True, kw_only=True):
    """A weapon of your own."""

    name: ItemName = "weapon"
    melee: Annotated[Factor, about("Added to attack and defense in melee.")] = 0
    formation: Annotated[Factor, about("Added to attack and defense in formation.")] = 0
    missile: Annotated[Factor, about("Added to attack when it is thrown or shot.")] = 0
    wound: Annotated[Factor, about("Added to wounding damage.")] = 0
    pummel: Annotated[Factor, about("Added to pummeling damage.")] = 0
    grapple: Annotated[Factor, about("Added to grappling, on either side of it.")] = 0
    hands: Annotated[_Hands, about("Two hands leave none for a shield.")] = 1
    range: Annotated[
        int, Meta(ge=0, le=5000), about("Long range in metres; with 0, distance is ignored.")
    ] = 0
    rate: Annotated[int, Meta(ge=1, le=100), about("It shoots once in this many rounds.", advanced=True)] = 1
    kind: Annotated[
        Literal["ordinary", "lance", "crossbow", "entangler"],
        about(
            "A lance can charge, a crossbow needs no strength, an entangler is thrown to grapple.",
            advanced=True,
        ),
    ] = "ordinary"
    weight: Annotated[Kilograms, about("In kilograms.", advanced=True)] = 0.0
    length: Annotated[float, Meta(ge=0, le=100), about("In metres.", advanced=True)] = 0.0

    @property
    def in_words(self) -> str:
        """As it reads after "with"."""
        return "bare hands" if self.name == "unarmed" else with_article(self.name)


class Engine(Weapon, frozen=True, kw_only=True):
    """Artillery. Its `missile` is the table's Attack score; a `crew` of 0 is one that the table omits."""

    hands: int = 2
    crew: int = 0
    slow: bool = False
    shot: float = 0.0
    height: float = 0.0


class Shield(Record, frozen=True, kw_only=True):
    """A shield of your own."""

    name: ItemName = "shield"
    defense: Annotated[
        Factor, about("Counts once in melee, twice in formation, thrice against missiles.")
    ] = 1
    hands: Annotated[_Hands, about("Two hands leave none for a weapon.", advanced=True)] = 1
    weight: Annotated[Kilograms, about("In kilograms.", advanced=True)] = 0.0


class _Weapons(Record, frozen=True):
    held: tuple[Weapon, ...]
    missile: tuple[Weapon, ...]
    shields: tuple[Shield, ...]


class _Artillery(Record, frozen=True):
    engines: tuple[Engine, ...]


_WEAPONS = read_table(__package__, "weapons.toml", _Weapons)
_ENGINES = read_table(__package__, "artillery.toml", _Artillery).engines

HELD = Catalogue({each.name: each for each in _WEAPONS.held})
MISSILES = Catalogue[Weapon]({each.name: each for each in (*_WEAPONS.missile, *_ENGINES)})
SHIELDS = Catalogue({each.name: each for each in _WEAPONS.shields})
UNARMED = HELD["unarmed"]


def hints(weapons: Catalogue[Weapon]) -> dict[str, str]:
    return {name: _hint(weapon) for name, weapon in weapons.items.items()}


def _hint(weapon: Weapon) -> str:
    scores = ("melee", "formation", "missile", "wound", "pummel", "grapple")
    parts = [f"{score} {getattr(weapon, score)}" for score in scores if getattr(weapon, score)]
    if weapon.range:
        parts.append(f"{weapon.range} m")
    if weapon.rate > 1:
        parts.append(f"one shot in {weapon.rate} rounds")
    if isinstance(weapon, Engine):
        parts += (
            ["slow"] * weapon.slow
            + [f"crew {weapon.crew}"] * bool(weapon.crew)
            + [f"{weapon.shot:g} kg shot"]
        )
    elif weapon.hands == 2:
        parts.append("two hands")
    return ", ".join(parts)
