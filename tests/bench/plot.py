"""Draws the ratios of the last full comparison for docs/performance.md."""

import json
import math
from fractions import Fraction

from tests.bench.peers import MEASURES
from tests.bench.tools import OUT, ROOT

PICTURE = ROOT / "docs" / "performance.svg"
WIDTH, LEFT, RIGHT, TOP, ROW = 720, 270, 60, 44, 32
BETTER, WORSE, INK, FAINT = "#2a7f62", "#b5482f", "#1f2328", "#d0d7de"


def draw(ratios):
    """Bars from 1 on a logarithmic axis, so that twice as slow is as long as twice as fast."""
    powers = [math.log2(max(ratio, 1 / 64)) for ratio in ratios.values()]
    low, high = math.floor(min(-1, *powers)), math.ceil(max(1, *powers))
    bottom = TOP + ROW * len(ratios)

    def x(power):
        return round(LEFT + (power - low) / (high - low) * (WIDTH - LEFT - RIGHT))

    def text(left, baseline, anchor, words):
        return f'<text x="{left}" y="{baseline}" text-anchor="{anchor}">{words}</text>'

    title = "How many times better Fraylog is than each peer"
    parts = [f"<title>{title}</title>", '<rect width="100%" height="100%" fill="#fff"/>']
    parts.append(text(WIDTH // 2, 24, "middle", title))
    for power in range(low, high + 1):
        parts.append(f'<path d="M{x(power)} {TOP}V{bottom}" stroke="{FAINT if power else INK}"/>')
        parts.append(text(x(power), bottom + 18, "middle", Fraction(2) ** power))
    for row, ((name, ratio), power) in enumerate(zip(ratios.items(), powers, strict=True)):
        y, (start, end) = TOP + ROW * row, sorted((x(0), x(power)))
        colour = BETTER if ratio > 1 else WORSE
        parts.append(text(LEFT - 12, y + 21, "end", f"{name} ({MEASURES[name].product})"))
        parts.append(f'<rect x="{start}" y="{y + 7}" width="{end - start}" height="18" fill="{colour}"/>')
        parts.append(text(end + 6, y + 21, "start", f"{ratio:.2f}"))
    look = f'viewBox="0 0 {WIDTH} {bottom + 32}" font-family="sans-serif" font-size="14" fill="{INK}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {look}>', *parts, "</svg>\n"])


def write():
    ratios = json.loads((OUT / "ratios.json").read_text())
    PICTURE.write_text(draw({name: ratio for name, ratio in ratios.items() if name in MEASURES}))
    print(f"Wrote {PICTURE.relative_to(ROOT)}")
