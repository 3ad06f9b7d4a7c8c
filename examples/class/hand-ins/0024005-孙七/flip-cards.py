# Broken on purpose: the loop stops one base early.
import sys

n, b, *cards = map(int, sys.stdin.read().split())
up = [True] * (n + 1)
for base in range(2, b):
    for position in range(base, n + 1, base):
        up[position] = not up[position]
print(*(cards[i - 1] for i in range(1, n + 1) if up[i]))
