/* Broken on purpose: one of two versions, and no name says which is meant. */
#include <stdio.h>

int main(void) { puts("1 2 3"); }
