/* Finds overruns of local and global arrays. The compiler leaves a gap around each of them.
 *
 * For local variables it also writes one "shadow" byte for every 8 bytes of the stack: 0 if all 8
 * may be used, 1 to 7 if only that many may, and a negative code if none may. */
#include "runtime.h"

#include <stdlib.h>
#include <string.h>

/* cardlab gives the compiler the same number, with -fasan-shadow-offset. */
#define SHADOW_OFFSET 0x50000000
#define GRAIN 8
#define FRAME_START ((int8_t)0xF1)
#define OUT_OF_SCOPE ((int8_t)0xF8)
#define ARRAY_GAP ((int8_t)0xCB)
#define ARRAY_GAP_BYTES 32
#define MOST_UNITS 64

/* How the compiler describes a global variable. */
struct global {
    uintptr_t start, size, size_with_gap;
    const char *name;
    uintptr_t unused[4];
};

static struct {
    const struct global *globals;
    size_t count;
} units[MOST_UNITS];
static int unit_count;
static bool has_shadow;

static int8_t *shadow(uintptr_t address) {
    return (int8_t *)(address / GRAIN + SHADOW_OFFSET);
}

static void set_shadow(uintptr_t low, uintptr_t high, int8_t code) {
    if (low < high) __real_memset(shadow(low), code, (high - low + GRAIN - 1) / GRAIN);
}

void cardlab_start_variables(void) {
    const uintptr_t page = 64 << 10;
    uintptr_t low = (uintptr_t)shadow(cardlab_stack.low) / page * page;
    uintptr_t high = (uintptr_t)shadow(cardlab_stack.high) / page * page + page;
    if (!cardlab_map(low, high - low)) _Exit(1);
    has_shadow = true;
}

static void write_variable(const char *name, size_t size) {
    fputs("name ", cardlab_record);
    fwrite(name, 1, strcspn(name, ": "), cardlab_record);
    putc('\n', cardlab_record);
    WRITE("variable", size);
}

/* A frame starts with a pointer to a text that lists its variables: their count, and then for each
 * one "offset size length name". This writes the variable that is nearest to `address`. */
static void write_local(uintptr_t address) {
    uintptr_t frame = address / GRAIN * GRAIN;
    while (frame > cardlab_now.stack_pointer && *shadow(frame) != FRAME_START) frame -= GRAIN;
    if (*shadow(frame) != FRAME_START) return;
    while (*shadow(frame - GRAIN) == FRAME_START) frame -= GRAIN;
    char *text = ((char **)frame)[1];
    if (!is_within(cardlab_image, (uintptr_t)text)) return;

    long offset = (long)(address - frame), nearest_distance = 0, nearest_size = 0;
    const char *nearest = NULL;
    for (long count = strtol(text, &text, 10); count > 0; count--) {
        long start = strtol(text, &text, 10);
        long size = strtol(text, &text, 10);
        long length = strtol(text, &text, 10);
        long distance = offset < start ? start - offset : offset - (start + size);
        if (!nearest || distance < nearest_distance) {
            nearest = text + 1, nearest_distance = distance, nearest_size = size;
        }
        text += 1 + length;
    }
    if (nearest) write_variable(nearest, nearest_size);
}

void cardlab_check_local(uintptr_t address, size_t size) {
    /* Our own start may call memcpy. */
    if (!has_shadow) return;
    if (address < cardlab_now.stack_pointer) cardlab_fault("ended-variable", address);
    for (uintptr_t byte = address; byte - address < size && byte < cardlab_stack.high; byte++) {
        int8_t code = *shadow(byte);
        if (code == 0) {
            /* The rest of this grain may be used too. */
            byte |= GRAIN - 1;
        } else if ((int8_t)(byte % GRAIN) >= code) {
            if (code != ARRAY_GAP && (code < 0 || *shadow(byte + GRAIN) != ARRAY_GAP)) {
                write_local(byte);
            }
            cardlab_fault(code == OUT_OF_SCOPE ? "ended-variable" : "variable-overrun", byte);
        }
    }
}

void cardlab_check_global(uintptr_t address, size_t size) {
    for (int unit = 0; unit < unit_count; unit++) {
        for (size_t i = 0; i < units[unit].count; i++) {
            const struct global *global = &units[unit].globals[i];
            uintptr_t offset = address - global->start;
            if (offset >= global->size_with_gap) continue;
            if (offset < global->size && size <= global->size - offset) return;
            write_variable(global->name, global->size);
            cardlab_fault("variable-overrun", address);
        }
    }
}

/* The rest is called by code that the compiler inserts. */

void __asan_register_globals(const struct global *globals, size_t count) {
    if (unit_count == MOST_UNITS) return;
    units[unit_count].globals = globals;
    units[unit_count++].count = count;
}

void __asan_unregister_globals(void) {}
void __asan_before_dynamic_init(void) {}
void __asan_after_dynamic_init(void) {}

/* An exception or longjmp is about to end some calls, which cannot clean their own shadow. */
void __asan_handle_no_return(void) {
    set_shadow((uintptr_t)__builtin_dwarf_cfa(), cardlab_stack.high, 0);
}

void __asan_poison_stack_memory(uintptr_t start, size_t size) {
    set_shadow(start, start + size, OUT_OF_SCOPE);
}

void __asan_unpoison_stack_memory(uintptr_t start, size_t size) {
    set_shadow(start, start + size, 0);
    if (size % GRAIN != 0) *shadow(start + size) = size % GRAIN;
}

/* An array whose length is a variable. */
void __asan_alloca_poison(uintptr_t start, size_t size) {
    uintptr_t end = (start + size + GRAIN - 1) / GRAIN * GRAIN;
    set_shadow(start - ARRAY_GAP_BYTES, start, ARRAY_GAP);
    __asan_unpoison_stack_memory(start, size);
    set_shadow(end, end + ARRAY_GAP_BYTES, ARRAY_GAP);
}

void __asan_allocas_unpoison(uintptr_t low, uintptr_t high) {
    if (low != 0) set_shadow(low, high / GRAIN * GRAIN, 0);
}
