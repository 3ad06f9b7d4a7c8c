"""Prints an expression with SIZE operators. It is run as: generator.py SEED SIZE

It never divides by zero, since most long expressions would then have no value. The files in
cases/ test that rule.
"""

import random
import sys

LARGEST_RESULT = 1_000_000_000
PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
NUMBER_PRECEDENCE = 3


def bracket(text: str, is_needed: bool) -> str:
    """Adds brackets where they are needed, and now and then where they are not."""
    return f"({text})" if is_needed or random.random() < 0.05 else text


def expression(operators: int) -> tuple[str, int, int]:
    """Returns the text, its value, and the precedence of the operator that is done last."""
    if operators == 0:
        number = random.randint(0, random.choice([9, 9, 99, 999]))
        return str(number), number, NUMBER_PRECEDENCE

    on_the_left = random.randrange(operators)
    left_text, left, left_precedence = expression(on_the_left)
    right_text, right, right_precedence = expression(operators - 1 - on_the_left)

    results = {"+": left + right, "-": left - right, "*": left * right}
    if right != 0:
        results["/"] = int(left / right)  # Python's // would round down, not towards zero.
    symbol = random.choice([s for s in results if abs(results[s]) <= LARGEST_RESULT])

    precedence = PRECEDENCE[symbol]
    left_text = bracket(left_text, left_precedence < precedence)
    right_text = bracket(right_text, right_precedence <= precedence)
    return left_text + symbol + right_text, results[symbol], precedence


if __name__ == "__main__":
    random.seed(int(sys.argv[1]))
    print(expression(int(sys.argv[2]))[0])
