"""Reads an input in its clean form: UTF-8 items, each followed by one space or one line break."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

PACK = frozenset(suit + rank for suit in "SHDC" for rank in "23456789TJQKA")

# No plus sign or leading zero, and no more digits than 64 bits hold.
NUMBER = re.compile(r"0|-?[1-9][0-9]{0,19}")
DECIMAL = re.compile(r"(-?(?:0|[1-9][0-9]{0,19}))(?:\.([0-9]+))?")
# No control character, byte-order mark or byte that is not UTF-8.
TEXT = re.compile(r"[^\x00-\x1f\x7f\ufeff\udc80-\udcff]+")


class InvalidInput(Exception):
    """Says where an input breaks a rule, and which."""


class Reader:
    """Hands out the items one by one. Lines may break anywhere, unless `end_line` is used."""

    def __init__(self, data: bytes) -> None:
        # A stray byte is kept, so that it is reported with its line.
        *self._lines, self._after_last_line = data.decode(errors="surrogateescape").split("\n")
        self._lines_read = 0
        self._items: list[str] = []
        self._items_read = 0

    def require(self, condition: bool, expected: str) -> None:
        if not condition:
            place = f"line {self._lines_read}, item {self._items_read}"
            raise InvalidInput(f"{place}: expected {expected}")

    def require_different(self, items: Sequence[Hashable]) -> None:
        self.require(len(set(items)) == len(items), "no repeats among the items up to here")

    def require_sorted(self, items: "list[int] | list[str]") -> None:
        self.require(items == sorted(items), "the items up to here in ascending order")

    def require_once(self, rows: list[str], characters: str) -> None:
        for character in characters:
            self.require("".join(rows).count(character) == 1, f"exactly one {character}")

    def require_no_loops(self, starts: list[int], ends: list[int]) -> None:
        self.require(all(a != b for a, b in zip(starts, ends)), "no edge from a vertex to itself")

    def require_no_repeats(self, starts: list[int], ends: list[int], directed: bool) -> None:
        edges = zip(starts, ends)
        self.require_different([(a, b) if directed or a < b else (b, a) for a, b in edges])

    def require_connected(self, starts: list[int], ends: list[int], vertices: int) -> None:
        self.require(spanning_edges(starts, ends) >= vertices - 1, "a connected graph")

    def require_acyclic(self, starts: list[int], ends: list[int], directed: bool) -> None:
        outside_cycles = sorted_edges(starts, ends) if directed else spanning_edges(starts, ends)
        self.require(outside_cycles == len(starts), "a graph without a cycle")

    def times(self, count: int) -> range:
        self.require(count >= 0, "a count that is not negative")
        return range(count)

    def item(self) -> str:
        if self._items_read == len(self._items):
            self._start_line()
        self._items_read += 1
        item = self._items[self._items_read - 1]
        self.require(item != "", "one space between items, and none around them")
        return item

    def word(self, shortest: int, longest: int, alphabet: str = "") -> str:
        return self._text(self.item(), shortest, longest, alphabet)

    def line(self, shortest: int, longest: int, alphabet: str = "") -> str:
        """Everything from the next item to the end of its line."""
        line = " ".join([self.item(), *self._items[self._items_read :]])
        self._items_read = len(self._items)
        self.require(not line.endswith(" "), "no space at the end of the line")
        return self._text(line, shortest, longest, alphabet)

    def one_of(self, *words: str) -> str:
        item = self.item()
        self.require(item in words, " or ".join(words))
        return item

    def number(self, least: int, most: int) -> int:
        item = self.item()
        is_valid = NUMBER.fullmatch(item) is not None and least <= int(item) <= most
        self.require(is_valid, f"a number from {least} to {most}")
        return int(item)

    def decimal(self, places: int, least: int, most: int) -> int:
        """The bounds and the result are in units of the last place: with 2, 1.5 is 150."""
        match = DECIMAL.fullmatch(self.item())
        whole, fraction = match.groups("") if match else ("", "")
        fraction = fraction.rstrip("0")
        self.require(whole != "" and len(fraction) <= places, f"at most {places} decimal places")
        units = int(whole + fraction.ljust(places, "0"))
        unit = 10**places
        self.require(least <= units <= most, f"a number from {least / unit} to {most / unit}")
        return units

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

    def _text(self, text: str, shortest: int, longest: int, alphabet: str) -> str:
        self.require(shortest <= len(text.encode()) <= longest, f"{shortest} to {longest} bytes")
        self.require(not alphabet or set(text) <= set(alphabet), f"only characters of {alphabet}")
        return text

    def _start_line(self) -> None:
        self.require(self._lines_read < len(self._lines), "more items, and a line break after them")
        line = self._lines[self._lines_read]
        self._lines_read += 1
        self._items, self._items_read = line.split(" "), 0
        self.require(TEXT.fullmatch(line) is not None, "a line of printable UTF-8 text")


def spanning_edges(starts: list[int], ends: list[int]) -> int:
    """The number of edges in a spanning forest, found with disjoint sets."""
    parents: dict[int, int] = {}

    def root(vertex: int) -> int:
        while vertex in parents:
            parents[vertex] = parents.get(parents[vertex], parents[vertex])
            vertex = parents[vertex]
        return vertex

    for start, end in zip(starts, ends):
        if root(start) != root(end):
            parents[root(end)] = root(start)
    return len(parents)


def sorted_edges(starts: list[int], ends: list[int]) -> int:
    """How many edges a topological sort removes: all of them, unless there is a cycle."""
    successors: dict[int, list[int]] = {}
    for start, end in zip(starts, ends):
        successors.setdefault(start, []).append(end)
    in_degrees = Counter(ends)
    free = [vertex for vertex in successors if in_degrees[vertex] == 0]
    while free:
        for end in successors.get(free.pop(), []):
            in_degrees[end] -= 1
            if in_degrees[end] == 0:
                free.append(end)
    return len(ends) - sum(in_degrees.values())
