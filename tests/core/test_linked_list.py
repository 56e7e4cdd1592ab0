"""The linked list behaves as a Python list does, without changing."""

import pickle

from hypothesis import given
from hypothesis import strategies as st

from parlour.core.linked_list import LinkedList

numbers = st.lists(st.integers(0, 5))


@given(numbers, numbers, st.integers(0, 9))
def test_it_agrees_with_a_list_and_never_changes(items, more, count):
    linked = LinkedList.of(items)
    front, rest = linked.split(count)
    assert (front, list(rest)) == (items[:count], items[count:])
    assert list(linked.extend(more)) == items + more
    assert list(linked.push(7)) == [7, *items]
    assert list(reversed(linked)) == items[::-1]
    assert (list(linked), len(linked)) == (items, len(items))


def test_a_long_list_compares_hashes_and_pickles():
    long = LinkedList.of(range(100_000))
    copy = pickle.loads(pickle.dumps(long))
    assert (copy, hash(copy)) == (long, hash(long))
