"""Turns over the cards at every multiple of each base."""

import sys


def main() -> None:
    """Reads the row, and prints the cards that end face up."""
    count, last_base, *cards = map(int, sys.stdin.read().split())
    face_up = [True] * count
    for base in range(2, last_base + 1):
        for index in range(base - 1, count, base):
            face_up[index] = not face_up[index]
    print(*(card for card, is_up in zip(cards, face_up) if is_up))


main()
