/* Records the program's linked structure. */
#include "runtime.h"

void structure_step(uintptr_t place) {
    (void)place;
}

void structure_fault(uintptr_t place, uintptr_t address) {
    (void)place, (void)address;
}

void structure_finish(void) {}
