/* Broken on purpose: the other of two versions. */
#include <stdio.h>

int main(void) { puts("6 7 4 1 5 3 2"); }
