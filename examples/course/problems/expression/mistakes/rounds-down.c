/* A negative quotient is rounded down, as Python's `//` does. Drop the fraction instead:
 * `(0-7)/2` is -3, not -4.
 *
 * 商为负数时，程序向下取整了（Python 的 `//` 就是如此）。
 * 应直接舍去小数部分：`(0-7)/2` 得 -3，而不是 -4。 */
#include <stdio.h>
#include <stdlib.h>

static char text[1001], *next = text;
static int has_divided_by_zero;

static long long apply(long long left, char symbol, long long right) {
    printf(" %c", symbol);
    if (symbol == '/' && right == 0) has_divided_by_zero = 1;
    if (has_divided_by_zero) return 0;
    if (symbol == '/' && left % right * right < 0) return left / right - 1; /* the mistake */
    if (symbol == '/') return left / right;
    return symbol == '+' ? left + right : symbol == '-' ? left - right : left * right;
}

/* Reads a sum at level 0, a product at level 1, and a number or a bracket at level 2. */
static long long parse(int level) {
    static int numbers;
    long long value;
    if (level < 2) {
        value = parse(level + 1);
        while (*next == "+*"[level] || *next == "-/"[level]) {
            char symbol = *next++;
            value = apply(value, symbol, parse(level + 1));
        }
    } else if (*next == '(') {
        next++;
        value = parse(0);
        next++;
    } else {
        value = strtol(next, &next, 10);
        printf("%s%lld", numbers++ > 0 ? " " : "", value);
    }
    return value;
}

int main(void) {
    if (scanf("%1000s", text) != 1) return 1;
    long long value = parse(0);
    if (has_divided_by_zero) {
        printf("\ndivision by zero\n");
    } else {
        printf("\n%lld\n", value);
    }
    return 0;
}
