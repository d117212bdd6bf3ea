import math
import random
import re

import pytest
from reports.samples import descent_plot

from autograder.model.result import Plot
from autograder.reports.axis import linear_axis
from autograder.reports.chart import HEIGHT, WIDTH, chart


def drawn(x, expected, actual, log_x=False):
    return chart(Plot("", "", "", x, expected, actual, log_x))


def corners(path):
    return [(float(x), float(y)) for x, y in re.findall(r"[ML](\S+) (-?[\d.]+)", path)]


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (0, 1, "0 0.2 0.4 0.6 0.8 1"),
        (-3, 17, "0 5 10 15"),
        (-0.31, 0.1, "−0.3 −0.2 −0.1 0 0.1"),
        (0, 3e9, "0 1e9 2e9 3e9"),
    ],
)
def test_ticks_are_round(low, high, labels):
    assert [text for _, text in linear_axis(low, high).ticks] == labels.split()


def test_a_point_sits_at_its_ticks_whatever_the_order_of_x():
    layout = drawn([2, 0, 1], [[20, 0, 10]], [[0, 0, 0]])
    across, up = ({text: at for at, text in ticks} for ticks in (layout.x_ticks, layout.y_ticks))
    assert list(across) == ["0", "1", "2"]
    assert corners(layout.expected) == [(across["0"], up["0"]), (across["1"], up["10"]), (across["2"], up["20"])]
    assert up["20"] < up["0"]


def test_a_log_axis_has_decades_and_leaves_out_zero():
    layout = drawn([0, 0.1, 1, 10], [[4, 3, 2, 1]], [[4, 3, 2, 1]], log_x=True)
    assert [text for _, text in layout.x_ticks] == ["0.1", "1", "10"]
    assert [x for x, _ in corners(layout.actual)] == [at for at, _ in layout.x_ticks]


def test_a_diverging_curve_leaves_the_expected_one_readable():
    layout = chart(descent_plot())
    heights = [y for _, y in corners(layout.expected)]
    assert max(heights) - min(heights) > HEIGHT / 5
    assert layout.exits
    assert layout.notes == ["Yours leaves the chart and reaches 815."]


def test_missing_values_break_the_line_and_are_mentioned():
    layout = drawn([0, 1, 2, 3], [[1, 2, 3, 4]], [[1, 2, None, 4]])
    assert layout.actual.count("M") == 2
    assert "NaN" in layout.notes[0]
    assert drawn([0], [[1]], [[None]]).notes == ["Yours gave no finite values to draw."]
    assert drawn([], [], []) is None


def test_several_curves_are_numbered():
    layout = drawn([0, 1], [[3, 0], [-3, 0]], [[2, 0], [-2, 0]])
    assert [label.text for _, _, label in layout.numbers] == ["1", "2", "1", "2"]


def test_a_long_curve_is_thinned_but_keeps_its_spike():
    values = [float(index == 7777) for index in range(20_000)]
    heights = [y for _, y in corners(drawn(list(range(20_000)), [values], [values]).actual)]
    assert len(heights) < 3 * WIDTH
    assert max(heights) - min(heights) > 0.8 * HEIGHT


def test_any_numbers_give_finite_shapes_and_distinct_ticks():
    draw = random.Random(0)
    odd = [0, 1, 1 + 1e-15, 1.002, -1, 5e-324, 1e-300, 1.7e308, -1.7e308, math.inf, math.nan, 999_999.5]

    def values(count):
        return [draw.choice([*odd, draw.gauss(0, 1) * 10.0 ** draw.randint(-30, 30)]) for _ in range(count)]

    for _ in range(3000):
        count = draw.randint(1, 4)
        curves = [[values(count + draw.randint(-1, 1)) for _ in range(draw.randint(0, 2))] for _ in range(2)]
        if layout := drawn(values(count), *curves, log_x=draw.random() < 0.3):
            paths = layout.expected + layout.actual + layout.exits
            assert not re.search(r"nan|inf|\d{6}", paths)
            for ticks, size in ((layout.x_ticks, WIDTH), (layout.y_ticks, HEIGHT)):
                assert 1 <= len({text for _, text in ticks}) == len(ticks) <= 7
                assert all(0 <= at <= size for at, _ in ticks)
