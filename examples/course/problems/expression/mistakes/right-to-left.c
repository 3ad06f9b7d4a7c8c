/* Operators of equal precedence are done from right to left, so `9-3-2` gives 8 instead of 4.
 * Before you push an operator, also pop those of the same precedence.
 *
 * 同级运算成了从右到左进行，`9-3-2` 得 8 而不是 4。
 * 运算符入栈前，优先级与它相同的运算符也要先出栈。 */
#include <stdio.h>
#include <stdlib.h>

static char text[1001], *next = text;
static int has_divided_by_zero;

static long long apply(long long left, char symbol, long long right) {
    printf(" %c", symbol);
    if (symbol == '/' && right == 0) has_divided_by_zero = 1;
    if (has_divided_by_zero) return 0;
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
            value = apply(value, symbol, parse(level)); /* the mistake */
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
