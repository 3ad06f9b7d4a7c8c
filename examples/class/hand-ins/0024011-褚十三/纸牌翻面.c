/* Broken on purpose: it fills a row far longer than any input needs. */
#include <stdlib.h>
#include <string.h>

int main(void) {
    size_t bytes = 600000000;
    char *face_up = malloc(bytes);
    memset(face_up, 1, bytes);
}
