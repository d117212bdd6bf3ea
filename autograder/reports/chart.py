"""Lays out a plot for the report's SVG: the student's curves against the expected ones."""

import math
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ..model.result import Plot
from .axis import LARGEST, Axis, linear_axis, log_axis, number_label

WIDTH, HEIGHT = 280, 170
"""The area inside the axes, in the SVG's units."""
_REACH = 3
"""How many times the expected curves' height the chart will stretch to follow the student's."""
_LABEL_HEIGHT = 11

Curve = list[tuple[float, float | None]]


class Label(NamedTuple):
    at: float
    text: str


@dataclass
class Chart:
    plot: Plot
    x_ticks: list[Label]
    y_ticks: list[Label]
    expected: str
    actual: str
    exits: str
    """Arrowheads where a student's curve leaves the chart."""
    numbers: list[tuple[str, int, Label]]
    """The kind of curve, x and number, where there are several curves."""
    notes: list[str]


def chart(plot: Plot) -> Chart | None:
    """None where there is nothing to draw."""
    places = sorted(
        (math.log10(x) if plot.log_x else _bounded(x), index)
        for index, x in enumerate(plot.x)
        if math.isfinite(x) and (x > 0 or not plot.log_x)
    )
    expected = [_curve(places, values) for values in plot.expected]
    actual = [_curve(places, values) for values in plot.actual]
    wanted, given = _heights(expected), _heights(actual)
    if not wanted and not given:
        return None
    first, last = places[0][0], places[-1][0]
    whole = all(x % 1 == 0 for x, _ in places)
    across = log_axis(first, last) if plot.log_x else linear_axis(first, last, whole=whole)
    margin = (across.high - across.low) / 50  # Or a curve that shoots up at once would hide behind the axis.
    across = Axis(across.low - margin, across.high + margin, across.ticks)
    up = _vertical_axis(wanted or given, given)
    expected = [_placed(curve, across, up) for curve in expected]
    actual = [_placed(curve, across, up) for curve in actual]
    return Chart(
        plot,
        x_ticks=[Label(round(across.share(x) * WIDTH, 1), text) for x, text in across.ticks],
        y_ticks=[Label(round((1 - up.share(y)) * HEIGHT, 1), text) for y, text in up.ticks],
        expected="".join(map(_path, expected)),
        actual="".join(map(_path, actual)),
        exits="".join(map(_exit, actual)),
        numbers=_numbers(expected, actual),
        notes=_notes(actual, given, up),
    )


def _bounded(value: float) -> float:
    return value if -LARGEST < value < LARGEST else math.copysign(LARGEST, value)


def _curve(places: list[tuple[float, int]], values: list[float | None]) -> Curve:
    pairs = ((x, values[index]) for x, index in places if index < len(values))
    return [(x, _bounded(y) if y is not None and math.isfinite(y) else None) for x, y in pairs]


def _heights(curves: list[Curve]) -> list[float]:
    return [y for curve in curves for _, y in curve if y is not None]


def _vertical_axis(wanted: list[float], given: list[float]) -> Axis:
    """A diverging curve runs off the chart, where following it would flatten the expected one."""
    low, high = min(wanted), max(wanted)
    reach = _REACH * (high - low or abs(high) or 1)
    near = [y for y in given if low - reach <= y <= high + reach]
    low, high = min([low, *near]), max([high, *near])
    margin = (high - low) / 20
    return linear_axis(low - margin, high + margin)


def _placed(curve: Curve, across: Axis, up: Axis) -> Curve:
    """Far-off points are drawn in, since browsers drop a path with huge coordinates."""
    return [
        (across.share(x) * WIDTH, None if y is None else min(max(1 - up.share(y), -50), 50) * HEIGHT)
        for x, y in _thinned(curve)
    ]


def _thinned(curve: Curve) -> Curve:
    """Keeps each stretch's extremes and gaps, so that an oscillation still looks like one."""
    size = len(curve) // WIDTH
    if size < 3:
        return curve
    kept = {0, len(curve) - 1}
    for start in range(0, len(curve), size):
        stretch = list(enumerate(curve[start : start + size], start))
        finite = [(y, index) for index, (_, y) in stretch if y is not None]
        kept.update((min(finite)[1], max(finite)[1]) if finite else ())
        kept.update([index for index, (_, y) in stretch if y is None][:1])
    return [curve[index] for index in sorted(kept)]


def _path(curve: Curve) -> str:
    """Breaks at a missing value. A lone point is drawn as a small square."""
    pieces = []
    for missing, run in groupby(curve, lambda point: point[1] is None):
        if not missing:
            corners = [f"{x:.1f} {y:.1f}" for x, y in run]
            pieces.append(f"M{'L'.join(corners)}{'m-1.5 -1.5h3v3h-3z' if len(corners) == 1 else ''}")
    return "".join(pieces)


def _exit(curve: Curve) -> str:
    before = None
    for x, y in curve:
        if y is not None and not 0 <= y <= HEIGHT:
            edge, tip = (0, -8) if y < 0 else (HEIGHT, 8)
            crossing = before[0] + (x - before[0]) * (edge - before[1]) / (y - before[1]) if before else x
            return f"M{crossing - 4:.1f} {edge}h8l-4 {tip}z"
        before = None if y is None else (x, y)
    return ""


def _numbers(expected: list[Curve], actual: list[Curve]) -> list[tuple[str, int, Label]]:
    """Numbers the curves at the end where they lie furthest apart, leaving out any that would overlap."""
    if len(expected) < 2:
        return []

    def ends(curves: list[Curve], end: int) -> list[Label]:
        labels: list[Label] = []
        for number, curve in enumerate(curves, 1):
            y = curve[end][1] if curve else None
            if y is not None and 0 <= y <= HEIGHT and all(abs(y - other.at) >= _LABEL_HEIGHT for other in labels):
                labels.append(Label(round(y, 1), str(number)))
        return labels

    end, x, step = max((-1, WIDTH - 8, -14), (0, 8, 14), key=lambda side: len(ends(expected, side[0])))
    return [("expected", x, label) for label in ends(expected, end)] + [
        ("actual", x + step, label) for label in ends(actual, end)
    ]


def _notes(actual: list[Curve], given: list[float], up: Axis) -> list[str]:
    if not given:
        return ["Yours gave no finite values to draw."]
    notes = []
    if beyond := [y for y in given if not up.low <= y <= up.high]:
        furthest = max(beyond, key=abs)
        reached = f"{'beyond ' if abs(furthest) == LARGEST else ''}{number_label(furthest, 3)}"
        notes.append(f"Yours leaves the chart and reaches {reached}.")
    if any(y is None for curve in actual for _, y in curve):
        notes.append("Infinite and NaN values are not drawn.")
    return notes
