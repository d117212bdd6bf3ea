import json
import os
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from autograder.suite.expected import Expected, Tolerance
from autograder.suite.suite import Stored
from autograder.wire import frames
from autograder.wire.answers import Answers, read_answers, read_parts
from autograder.wire.calls import Call, decode_batch, encode_batch
from autograder.wire.values import Other, WireError

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
SHAPES = arrays.array_shapes(min_dims=1, min_side=0, max_side=3)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text(max_size=4)
    | arrays.arrays(np.bool_, SHAPES)
    | arrays.arrays(np.int64, SHAPES, elements=st.integers(-99, 99))
    | arrays.arrays(np.float64, SHAPES, elements=st.floats(allow_nan=False)),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.sampled_from("ab") | st.integers(0, 2), inner, max_size=2)
    ),
    max_leaves=6,
)


def same(a, b):
    if isinstance(a, np.ndarray):
        return a.dtype == b.dtype and np.array_equal(a, b)
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple):
        return type(a) is type(b) and len(a) == len(b) and all(map(same, a, b))
    return type(a) is type(b) and a == b


def is_right(actual, expected):
    with np.errstate(all="ignore"):
        return not Expected(Answers.of([expected]), [expected], Tolerance()).compare(Answers.of([actual])).wrong


@SEEDED
@given(VALUES)
def test_an_argument_comes_back_as_it_was(value):
    stored = Stored.of(value)
    assert same(Stored(json.loads(json.dumps(stored.form)), stored.numbers).fresh(), value)


@SEEDED
@given(VALUES, VALUES)
def test_any_answer_can_be_compared_and_equals_itself(value, other):
    assert is_right(value, value)
    assert is_right(other, value) in (True, False)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ([1, 2], np.array([1.0, 2.0])),
        ((1, 2), np.array([1.0, 2.0])),
        (range(2), np.array([0, 1])),
        ([np.array([1.0]), np.array([2.0])], np.array([1.0, 2.0])),
        ([np.array([1.0]), np.array([2.0])], np.array([[1.0], [2.0]])),
        (np.array([[1.0], [2.0]]), [1.0, 2.0]),
        (np.array([[2.5]]), 2.5),
        (Fraction(5, 2), 2.5),
        (Decimal("2.5"), 2.5),
        (2.5 + 0j, 2.5),
        (np.array([True, False]), np.array([1, 0])),
        (np.array([1, 2], dtype=object), np.array([1.0, 2.0])),
        (np.array([1.0, 2.0], dtype=">f8"), np.array([1.0, 2.0])),
        (np.array([[1.0, 2.0], [3.0, 4.0]]).T, np.array([[1.0, 3.0], [2.0, 4.0]])),
        (np.array([[1.0, 2.0], [3.0, 4.0]]), (np.array([1.0, 2.0]), [3.0, 4.0])),
        ([np.array([1.0, 2.0]), 3.0], (np.array([1.0, 2.0]), 3)),
        ([[1, 3000**6]], np.array([[1, 3000.0**6]])),
        (np.str_("slow"), "slow"),
    ],
)
def test_any_right_container_is_right(actual, expected):
    assert is_right(actual, expected)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (np.array([[1.0], [2.0]]), np.array([1.0, 2.0])),
        (1.0, np.array([1.0, 1.0])),
        ([], np.array([1.0])),
        (np.nan, 1.0),
        (np.inf, 1e308),
        ("2.5", 2.5),
        (None, 0.0),
        (0.0, None),
        (2.5 + 1j, 2.5),
        (10**12 + 1, 10**12),
        (10**400, 1.0),
        (10**30 + 1, 10**30),
        (object(), 1.0),
        ("fast", "slow"),
        ({"a": 1.0}, {"b": 1.0}),
    ],
)
def test_a_near_miss_is_wrong(actual, expected):
    assert not is_right(actual, expected)


CHANGES = {
    "an item": lambda names, _: names.__setitem__(0, "c"),
    "the order": lambda names, _: names.reverse(),
    "a stranger": lambda names, _: names.append(object()),
    "a number in an inner array": lambda _, table: table["w"][0].fill(7),
    "the shape of an inner array": lambda _, table: setattr(table["w"][0], "shape", (2, 1)),
    "a view for an array": lambda _, table: table["w"].append(table["w"].pop().reshape(-1, 1)),
    "a branching loop": lambda names, _: names.__setitem__(slice(None), [names, names]),
    "a key": lambda _, table: table.update(b=table.pop("w")),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_inside_a_container_is_noticed(change):
    batch = decode_batch(encode_batch([Call((["a", "b"], {"w": [np.ones(2)]}), {})] * 2))
    is_untouched = batch.watch()
    assert is_untouched()
    change(*batch.calls[0][0])
    assert not is_untouched()
    names, table = batch.calls[1][0]
    assert (names, table["w"][0].tolist()) == (["a", "b"], [1, 1])


def test_a_worker_cannot_send_code():
    head = {
        "forms": [{"formula": ["print(1)", {"dict": [[], []]}]}],
        "errors": [],
        "changed": {},
        "printed": "",
        "seconds": 0.0,
    }
    with pytest.raises(WireError):
        read_answers(head, b"", 1)
    assert Answers.of([print]).value(0) == Other("builtin_function_or_method")


def test_a_damaged_reply_is_read_whole_or_refused_cleanly():
    sound = Answers.of([(np.ones((2, 2)), [1.0, "a"]), {"k": 2**70, (1, 2): None}, 1.5])
    head = {
        "forms": [*sound.forms, {"raised": 0}],
        "errors": [["E"] * 6],
        "changed": {"1": ["0"]},
        "printed": "",
        "seconds": 0.1,
        "size": sound.numbers.nbytes,
    }
    text, refused = json.dumps({"parts": [head, head], "seconds": 0.3}), 0
    pieces = [
        "-1",
        "1e99",
        "[]",
        "{}",
        "null",
        "true",
        '"x"',
        "9" * 30,
        "[" * 3000,
        '{"raised":5}',
        '{"ints":[1]}',
        "NaN",
    ]
    for seed in range(3000):
        chance = random.Random(seed)
        at = chance.randrange(len(text))
        damaged = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 4) :]
        body = (2 * sound.numbers.tobytes())[: chance.choice([None, None, None, 8, 11])]
        try:
            parts = read_parts(frames.parse_head(damaged.encode()), body, [(4, None)] * 2)
        except WireError:
            refused += 1
        else:
            assert len([part.error(call) or part.value(call) for part in parts for call in range(4)]) in (4, 8)
            assert all(part.seconds >= 0 for part in parts)
    assert 2000 < refused < 3000


@pytest.mark.parametrize(
    ("sent", "error"), [(b"\xff" * 8, WireError), (b"\x05\0\0\0\0\0\0\0ab", EOFError), (b"", EOFError)]
)
def test_a_frame_that_is_too_long_or_cut_off_is_refused(sent, error):
    reading, writing = os.pipe()
    os.write(writing, sent)
    os.close(writing)
    with pytest.raises(error):
        frames.receive(reading, 1000)
    os.close(reading)
