"""What Tuppence the shopkeeper says in each department, and what stands beside her."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stall:
    keeper: str  # a static file
    line: str
    props: tuple[str, ...]  # drawings in `static/art/wares`


STALLS = {
    "counter": Stall(
        "art/shop/counter.svg",
        "Tokens for badges, coins for the rest. Eight arms, no waiting!",
        ("any-item", "maxim-tomato", "any-badge", "fire-flower"),
    ),
    "random": Stall(
        "art/shop/random.svg",
        "Even I don’t know what’s in them. One did tick, earlier.",
        ("surprise", "any-item", "surprise"),
    ),
    "weaponsmith": Stall(
        "art/shop/weaponsmith.svg",
        "Sharper? Heavier? On fire? Tell me, and I’ll find a price.",
        ("any-weapon", "ray-gun", "home-run-bat"),
    ),
}
