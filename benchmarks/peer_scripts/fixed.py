"""The two fixed tests per function that every peer runs."""

import copy
import pickle
from functools import cache
from pathlib import Path

import numpy as np


@cache
def cases():
    return pickle.loads(Path(__file__).with_name("cases.pickle").read_bytes())


def agree(actual, expected):
    if isinstance(expected, tuple):
        return len(actual) == len(expected) and all(map(agree, actual, expected))
    return np.squeeze(actual).shape == np.squeeze(expected).shape and np.allclose(actual, expected, atol=1e-7)


def passes(function, arguments, expected):
    try:
        return agree(function(*copy.deepcopy(arguments)), expected)
    except Exception:
        return False


def check(name, function, number):
    assert passes(function, *cases()[name][number])
