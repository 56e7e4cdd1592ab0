"""A small immutable singly linked list."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class LinkedList(Generic[T]):
    """An ordered list whose changes return new lists that share its tail.

    Every method loops instead of recursing, so length is no danger.
    """

    __slots__ = ("_first", "_length", "_rest")
    _first: T
    _rest: LinkedList[T]
    _length: int

    def __init__(self) -> None:
        self._length = 0

    @classmethod
    def of(cls, items: Iterable[T]) -> LinkedList[T]:
        """Return a list of `items`, in their order."""
        return cls()._behind(items)

    @property
    def first(self) -> T:
        """The front item."""
        if not self:
            raise IndexError("the list is empty")
        return self._first

    def push(self, item: T) -> LinkedList[T]:
        """Return this list with `item` in front, in constant time."""
        node: LinkedList[T] = LinkedList()
        node._first, node._rest, node._length = item, self, self._length + 1
        return node

    def extend(self, items: Iterable[T]) -> LinkedList[T]:
        """Return this list with `items` joined to its end."""
        return LinkedList.of(items)._behind(self)

    def split(self, count: int) -> tuple[list[T], LinkedList[T]]:
        """Return up to `count` items from the front, and the rest."""
        front: list[T] = []
        node = self
        while node._length and len(front) < count:
            front.append(node._first)
            node = node._rest
        return front, node

    def _behind(self, items: Iterable[T]) -> LinkedList[T]:
        node = self
        for item in reversed(list(items)):
            node = node.push(item)
        return node

    def __iter__(self) -> Iterator[T]:
        node = self
        while node._length:
            yield node._first
            node = node._rest

    def __reversed__(self) -> Iterator[T]:
        return reversed(list(self))

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LinkedList) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"LinkedList.of({list(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return LinkedList.of, (list(self),)
