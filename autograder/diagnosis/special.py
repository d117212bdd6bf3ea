"""Diagnoses a failed edge that no known mistake explains, and a fit that stops short."""

import numpy as np

from .evidence import Hint, Outcome, Sample
from .values import not_finite


def explain_edge(outcome: Outcome, samples: list[Sample], exception: Hint | None) -> Hint:
    if exception:
        return exception
    wrong = [sample for sample in samples if not sample.right]
    numbers = [outcome.answers.numbers_of(call) for call in outcome.comparison.wrong]
    actual = np.concatenate(numbers) if numbers else np.empty(0)
    arrays = [[arg for arg in sample.args if isinstance(arg, np.ndarray)] for sample in wrong]
    on_integers = bool(wrong) and all(given and all(a.dtype.kind == "i" for a in given) for given in arrays)
    title = outcome.check.title
    if not np.isfinite(actual).all():
        found = not_finite(actual)
        return Hint(found.cause, f"In the special case “{title}”, your answer {found.text}")
    if on_integers and "integer" in title.lower():
        text = (
            "It is right for floats, but not for integer arrays. An array made from one, with `.copy()` or "
            "`np.zeros_like`, is integer too: it drops fractions, and large values wrap round. "
            "Use `.astype(float)` first."
        )
        return Hint("integer truncation", text)
    return Hint(
        f"misses the case: {title}", f"It misses one special case: “{title}”. The docstring says what to do there."
    )


def explain_fit(outcome: Outcome, samples: list[Sample]) -> Hint | None:
    if outcome.comparison.misshapen:
        return None
    recorded, actual = outcome.check.recording.answers, outcome.comparison.numbers
    error = np.abs(actual - recorded.numbers)
    zeros = recorded.numbers == 0
    if outcome.check.recording.tolerance.exact_zeros and zeros.any() and error.max() < 0.1 and error[zeros].any():
        text = "It gives small numbers where the minimum has exact zeros. Plain descent never lands on 0."
        return Hint("zeros not exact", text)
    if error.max() < 0.02 * np.abs(recorded.numbers).max() and any(sample.right for sample in samples):
        text = "It gets close to the minimum, but stops short. Take more steps, of the docstring's size."
        return Hint("stops short", text)
    return None
