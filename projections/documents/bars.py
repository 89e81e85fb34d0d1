"""Counts against what is fair, in words and as a picture."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

# The picture's own units. It is drawn at about this many pixels on the narrowest phone.
WIDTH, HEIGHT, MARGIN, LINE = 260, 64, 10, 14
LETTER = 7


class Bar(NamedTuple):
    label: str
    count_: int
    fair: float
    stands_out: bool = False


class Chart(NamedTuple):
    """Its words are the ledger's own."""

    title: str
    bars: Sequence[Bar]

    @property
    def in_a_line(self) -> str:
        """More counts than the eye can follow come in tens."""
        size = len(self.bars) if len(self.bars) <= 20 else 10
        runs = (self.bars[at : at + size] for at in range(0, len(self.bars), size))
        told = (
            f"from {run[0].label} to {run[-1].label}: {' '.join(str(it.count_) for it in run)}"
            for run in runs
        )
        return f"{self.title}, {'; '.join(told)}"


def figure(chart: Chart) -> str:
    """It has no inline style, which the pages' policies forbid. Whoever cannot see it has the same counts in words."""
    bars = chart.bars
    top, step = max(max(each.count_, each.fair) for each in bars), WIDTH / len(bars)
    gap, floor = min(step / 5, 6), LINE + HEIGHT

    def y(count: float) -> float:
        return floor - HEIGHT * count / top

    def outline(stands_out: bool) -> str:
        return "".join(
            f"M{at * step + gap / 2:.1f} {floor}V{y(each.count_):.1f}h{step - gap:.1f}V{floor}z"
            for at, each in enumerate(bars)
            if each.count_ and each.stands_out == stands_out
        )

    def text(at: int, height: float, words: str) -> str:
        middle = min(
            max((at + 0.5) * step, len(words) * LETTER / 2 - MARGIN), WIDTH + MARGIN - len(words) * LETTER / 2
        )
        return f'<text x="{middle:.1f}" y="{height:.1f}">{escape(words)}</text>'

    tallest = max(range(len(bars)), key=lambda at: bars[at].count_)
    fair = "".join(
        f"{'L' if at else 'M'}{at * step:.1f} {y(it.fair):.1f}h{step:.1f}" for at, it in enumerate(bars)
    )
    labels = "".join(text(at, floor + LINE - 2, bars[at].label) for at in _labelled(bars))
    counts = ", ".join(f"{each.label}: {each.count_:,}" for each in bars)
    par = f"The dashed line is fair, at about {round(bars[0].fair, 1 if bars[0].fair >= 1 else 2):,g} each."
    return (
        f"<figure><figcaption>{escape(chart.title)} <small>Dashed: fair</small></figcaption>"
        f'<svg viewBox="{-MARGIN} 0 {WIDTH + 2 * MARGIN} {floor + LINE}" role="img"'
        f' aria-label="{escape(f"{chart.title}. The most is {bars[tallest].count_:,}, of {bars[tallest].label}. {par}")}">'
        f'<path class="bar" d="{outline(False)}"/><path class="bar out" d="{outline(True)}"/>'
        f'<path class="floor" d="M0 {floor}H{WIDTH}"/><path class="fair" d="{fair}"/>'
        f"{text(tallest, y(bars[tallest].count_) - 3, f'{bars[tallest].count_:,}')}{labels}</svg>"
        f"<details><summary>The counts</summary><p>{par} {escape(counts)}.</p></details></figure>"
    )


def _labelled(bars: Sequence[Bar]) -> list[int]:
    """Both ends, and as many round places between as there is room for."""
    room = WIDTH // (LETTER * (len(bars[-1].label) + 1))
    every = next((each for each in (1, 5, 10, 25) if len(bars) / each <= room), len(bars))
    between = range(every - 1, len(bars) - 1 - every // 2, every) if room > 4 else ()
    return sorted({0, *between, len(bars) - 1})
