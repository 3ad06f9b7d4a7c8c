/* Converts an expression to postfix form and evaluates it in one pass, with two stacks. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_LENGTH 1000

typedef struct {
    int items[MAX_LENGTH];
    int size;
} Stack;

static void push(Stack *stack, int item) { stack->items[stack->size++] = item; }
static int pop(Stack *stack) { return stack->items[--stack->size]; }
static int top(const Stack *stack) { return stack->items[stack->size - 1]; }

static Stack numbers, operators;
static int has_divided_by_zero;

/* A '(' has the lowest precedence, so no operator removes it from the stack. */
static int precedence(int symbol) {
    if (symbol == '(') return 0;
    return symbol == '+' || symbol == '-' ? 1 : 2;
}

static int calculate(int left, int symbol, int right) {
    if (symbol == '/' && right == 0) has_divided_by_zero = 1;
    /* The value no longer matters, but the postfix form must still be finished. */
    if (has_divided_by_zero) return 0;
    switch (symbol) {
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    default: return left / right;
    }
}

/* Prints the top operator, and replaces its operands with its result. */
static void apply_top_operator(void) {
    int symbol = pop(&operators);
    /* The right operand was pushed last. */
    int right = pop(&numbers);
    int left = pop(&numbers);
    printf(" %c", symbol);
    push(&numbers, calculate(left, symbol, right));
}

int main(void) {
    char expression[MAX_LENGTH + 1];
    if (scanf("%1000s", expression) != 1) return 1;

    char *next = expression;
    while (*next != '\0') {
        if (isdigit((unsigned char)*next)) {
            /* strtol moves `next` past the last digit. */
            int number = (int)strtol(next, &next, 10);
            printf("%s%d", numbers.size > 0 ? " " : "", number);
            push(&numbers, number);
            continue;
        }
        char symbol = *next++;
        if (symbol == '(') {
            push(&operators, symbol);
        } else if (symbol == ')') {
            while (top(&operators) != '(') apply_top_operator();
            pop(&operators);
        } else {
            /* With >= rather than >, operators of equal precedence go from left to right. */
            while (operators.size > 0 && precedence(top(&operators)) >= precedence(symbol)) {
                apply_top_operator();
            }
            push(&operators, symbol);
        }
    }
    while (operators.size > 0) apply_top_operator();

    if (has_divided_by_zero) {
        printf("\ndivision by zero\n");
    } else {
        printf("\n%d\n", top(&numbers));
    }
    return 0;
}
