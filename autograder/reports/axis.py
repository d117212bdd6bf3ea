"""An axis with round ticks, for any finite numbers."""

import math
from dataclasses import dataclass

LARGEST = 1e300
"""Values are held within this, so that their differences stay finite."""
_MOST_STEPS = 5


@dataclass
class Axis:
    low: float
    high: float
    ticks: list[tuple[float, str]]

    def share(self, value: float) -> float:
        """0 at the low end and 1 at the high end."""
        return (value - self.low) / (self.high - self.low)


def linear_axis(low: float, high: float, *, whole: bool = False) -> Axis:
    """Covers low to high. With `whole`, as for iterations, no tick falls between two integers."""
    low, high = _widened(low, high)
    rough = (high - low) / _MOST_STEPS
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough * (1 - 1e-9))
    step = max(step, 1) if whole else step
    ticks = [index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    return Axis(low, high, [(tick, number_label(tick)) for tick in ticks])


def log_axis(low: float, high: float) -> Axis:
    """Takes and places exponents of ten, and covers whole decades where there would be too few ticks."""
    if math.floor(high) - math.ceil(low) < 1:
        low, high = math.floor(low), math.floor(high) + 1
    axis = linear_axis(low, high, whole=True)
    labels = [(power, number_label(10.0**power) if abs(power) < 5 else f"1e{power:.0f}") for power, _ in axis.ticks]
    return Axis(axis.low, axis.high, labels)


def number_label(value: float, digits: int = 6) -> str:
    if value == 0 or 1e-3 <= abs(value) < 1e6:
        return f"{float(f'{value:.{digits}g}'):g}".replace("-", "−")
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{float(mantissa):g}e{int(exponent)}".replace("-", "−")


def _widened(low: float, high: float) -> tuple[float, float]:
    """Gives a flat curve some room, and keeps rounding noise from filling the chart."""
    size = max(abs(low), abs(high))
    if size < 1 / LARGEST:
        return -1, 1
    if high - low < size * 1e-3:
        room = size * (0.1 if high == low else 1e-3)
        return low - room, high + room
    return low, high
