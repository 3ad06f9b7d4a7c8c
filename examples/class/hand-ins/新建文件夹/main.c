/* Broken on purpose: no name says whose this is. */
int main(void) {}
