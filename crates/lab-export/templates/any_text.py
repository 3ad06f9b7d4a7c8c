#!/usr/bin/env python3
"""A package needs an input validator. This problem has no `reads`, so any UTF-8 text is valid."""

import sys

VALID = 42
INVALID = 43

try:
    sys.stdin.buffer.read().decode()
except UnicodeDecodeError:
    sys.exit(INVALID)
sys.exit(VALID)
