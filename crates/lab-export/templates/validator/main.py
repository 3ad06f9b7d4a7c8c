"""Checks standard input, and answers with the exit status that the package format asks for."""

import sys

from reader import InvalidInput, Reader
from validator import validate

VALID = 42
INVALID = 43


def check(data: bytes) -> int:
    reader = Reader(data)
    try:
        validate(reader)
        reader.end_input()
    except (InvalidInput, ZeroDivisionError) as fault:
        print(fault, file=sys.stderr)
        return INVALID
    return VALID


if __name__ == "__main__":
    sys.exit(check(sys.stdin.buffer.read()))
