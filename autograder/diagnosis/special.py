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


def explain_divergence(outcome: Outcome) -> Hint | None:
    comparison, recorded = outcome.comparison, outcome.check.recording.answers
    runaway = ~(np.abs(comparison.numbers) < 1e4 * (1 + np.abs(recorded.numbers).max()))
    if comparison.misshapen or len(set(recorded.owners[runaway])) <= len(comparison.wrong) / 2:
        return None
    text = "The coefficients blow up. If you use descent, check that it steps downhill, by the docstring's step size."
    return Hint("diverges", text)


def explain_fit(outcome: Outcome, samples: list[Sample]) -> Hint | None:
    if outcome.comparison.misshapen:
        return None
    recording, actual = outcome.check.recording, outcome.comparison.numbers
    expected = recording.answers.numbers
    if recording.tolerance.exact_zeros:
        missed, spurious = (expected == 0) & (actual != 0), (expected != 0) & (actual == 0)
        if missed.any() and not spurious.any():
            text = (
                "It gives non-zero numbers where the minimum has exact zeros. Check that every step thresholds θ₁…θₙ."
            )
            return Hint("zeros not exact", text)
        if spurious.any() and not missed.any():
            return Hint(
                "too many zeros", "It sets coefficients to 0 that the minimum keeps. The threshold is too large."
            )
    error = np.abs(actual - expected).max() / np.abs(expected).max()
    if error < 0.02 or (error < 0.2 and sum(sample.right for sample in samples) > len(samples) / 5):
        text = "It comes near the minimum, but not near enough. If it iterates, take more steps before it stops."
        return Hint("stops short", text)
    return None
