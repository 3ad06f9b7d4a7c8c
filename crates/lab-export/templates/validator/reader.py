"""Reads an input in its clean form: ASCII items, each followed by one space or one line break."""

import re
from collections.abc import Hashable, Sequence

PACK = frozenset(suit + rank for suit in "SHDC" for rank in "23456789TJQKA")

# No plus sign or leading zero, and no more digits than 64 bits hold.
NUMBER = re.compile(r"0|-?[1-9][0-9]{0,19}")
LINE = re.compile(r"[!-~]+( [!-~]+)*")


class InvalidInput(Exception):
    """Says where an input breaks a rule, and which."""


class Reader:
    """Hands out the items one by one. Lines may break anywhere, unless `end_line` is used."""

    def __init__(self, data: bytes) -> None:
        # Every byte has a meaning in Latin-1, so a stray one is reported with its line.
        *self._lines, self._after_last_line = data.decode("latin-1").split("\n")
        self._lines_read = 0
        self._items: list[str] = []
        self._items_read = 0

    def require(self, condition: bool, expected: str) -> None:
        if not condition:
            place = f"line {self._lines_read}, item {self._items_read}"
            raise InvalidInput(f"{place}: expected {expected}")

    def require_different(self, items: Sequence[Hashable]) -> None:
        self.require(len(set(items)) == len(items), "no repeats among the items up to here")

    def item(self) -> str:
        if self._items_read == len(self._items):
            self._start_line()
        self._items_read += 1
        return self._items[self._items_read - 1]

    def one_of(self, *words: str) -> str:
        item = self.item()
        self.require(item in words, " or ".join(words))
        return item

    def number(self, least: int, most: int) -> int:
        item = self.item()
        is_valid = NUMBER.fullmatch(item) is not None and least <= int(item) <= most
        self.require(is_valid, f"a number from {least} to {most}")
        return int(item)

    def numbers(self, count: int, least: int, most: int) -> list[int]:
        return [self.number(least, most) for _ in range(count)]

    def card(self, pack: frozenset[str] = PACK) -> str:
        item = self.item()
        self.require(item in pack, "a card of this game")
        return item

    def cards(self, count: int, pack: frozenset[str] = PACK) -> list[str]:
        return [self.card(pack) for _ in range(count)]

    def end_line(self, items: int) -> None:
        """Requires that the last `items` items were a whole line."""
        is_whole = self._items_read == len(self._items) == items
        self.require(is_whole, f"a line of {items} items")

    def end_input(self) -> None:
        is_all_read = (self._lines_read, self._items_read) == (len(self._lines), len(self._items))
        self.require(is_all_read and not self._after_last_line, "the end of the input after this")

    def _start_line(self) -> None:
        self.require(self._lines_read < len(self._lines), "more items, and a line break after them")
        line = self._lines[self._lines_read]
        self._lines_read += 1
        self._items, self._items_read = line.split(" "), 0
        self.require(LINE.fullmatch(line) is not None, "ASCII items with one space between them")
