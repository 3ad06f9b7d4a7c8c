/* Checks each access to memory, each index into an array and each division. The compiler's
 * sanitizer options insert the calls, and fix these functions' names. */
#include "runtime.h"

#include <stdlib.h>
#include <string.h>

/* A field or an element lies at most this far from the pointer that it is reached through. */
#define LARGEST_OFFSET (1 << 20)

static struct {
    uint64_t step;
    uintptr_t place, allocated_at;
} unset_read;

static bool is_near(uintptr_t value, uintptr_t other) {
    return value - other + LARGEST_OFFSET < 2 * LARGEST_OFFSET;
}

static uint64_t repeated(unsigned byte) {
    return byte * UINT64_C(0x0101010101010101);
}

bool cardlab_is_unset_pointer(uintptr_t value) {
    return is_near(value, repeated(UNSET_HEAP_BYTE)) || is_near(value, repeated(UNSET_LOCAL_BYTE));
}

void cardlab_note_unset(uintptr_t address) {
    const struct block *block = cardlab_block_near(address);
    unset_read.step = cardlab_steps;
    unset_read.place = cardlab_now.place;
    unset_read.allocated_at = block ? block->allocated_at : 0;
    cardlab_note("unset-read", unset_read.allocated_at);
}

void cardlab_write_unset_read(void) {
    if (unset_read.step == 0) return;
    uint64_t steps_ago = cardlab_steps - unset_read.step;
    WRITE("latest-unset-read", unset_read.place, unset_read.allocated_at, steps_ago);
}

void cardlab_check(uintptr_t address, size_t size) {
    if (size == 0) return;
    struct block *block = cardlab_block_near(address);
    if (block) {
        uintptr_t offset = address - block->start;
        if (offset >= block->size || size > block->size - offset) {
            WRITE("size", size);
            cardlab_fault("heap-overrun", address);
        }
        if (block->freed_at) cardlab_fault("use-after-free", address);
        block->was_left_behind = false;
    } else if (is_within(cardlab_stack, address)) {
        cardlab_check_local(address, size);
    } else if (is_within(cardlab_image, address)) {
        cardlab_check_global(address, size);
    } else if (address < END_OF_NULL) {
        cardlab_fault("null-pointer", address);
    } else if (cardlab_is_unset_pointer(address)) {
        cardlab_fault("unset-pointer", address);
    }
}

/* A load may be followed by a store to the same address that we are not told of. */
static void use(uintptr_t address, size_t size) {
    cardlab_check(address, size);
    if (size == sizeof(void *)) cardlab_watch_link(address);
}

static void load(uintptr_t address, size_t size) {
    use(address, size);
    bool is_local = is_within(cardlab_stack, address);
    if (size > sizeof(uint64_t) || !(is_local || cardlab_block_near(address))) return;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = ((const unsigned char *)address)[i];
        if (byte != (is_local ? UNSET_LOCAL_BYTE : UNSET_HEAP_BYTE)) return;
    }
    cardlab_note_unset(address);
}

static void store(uintptr_t address, size_t size) {
    use(address, size);
    if (cardlab_settings.structure) structure_store(address);
}

#define ACCESS(action, size)                                  \
    void __asan_##action##size##_noabort(uintptr_t address) { \
        STEP();                                               \
        action(address, size);                                \
    }                                                         \
    void __asan_##action##size(uintptr_t address)             \
        __attribute__((alias("__asan_" #action #size "_noabort")));

/* gcc 4.9 uses the names without "_noabort". */
#define ACCESSES(action)                                                \
    ACCESS(action, 1)                                                   \
    ACCESS(action, 2)                                                   \
    ACCESS(action, 4)                                                   \
    ACCESS(action, 8)                                                   \
    ACCESS(action, 16)                                                  \
    void __asan_##action##N_noabort(uintptr_t address, size_t size) {   \
        STEP();                                                         \
        cardlab_check(address, size);                                   \
    }                                                                   \
    void __asan_##action##N(uintptr_t address, size_t size)             \
        __attribute__((alias("__asan_" #action "N_noabort")));

ACCESSES(load)
ACCESSES(store)

/* How the compiler describes a type, and an array that is being indexed. */
struct described_type {
    uint16_t kind, width;
    char name[];
};

struct described_array {
    const char *file;
    uint32_t line, column;
    const struct described_type *type, *index_type;
};

void __ubsan_handle_out_of_bounds(const struct described_array *array, uintptr_t value) {
    STEP();
    /* The name is like 'int [10]'. The length is 0 here if it is a variable. */
    const char *bracket = strchr(array->type->name, '[');
    bool has_length = bracket && bracket[1] >= '0' && bracket[1] <= '9';
    long length = has_length ? atol(bracket + 1) : 0;
    /* An array of one element at the end of a structure is an old way to write one of any length. */
    if (has_length && length <= 1) return;

    int32_t index = (int32_t)value;
    bool is_unset = is_near(index, (int32_t)repeated(UNSET_HEAP_BYTE)) ||
                    is_near(index, (int32_t)repeated(UNSET_LOCAL_BYTE));
    WRITE("index", (int64_t)index, length);
    cardlab_fault(is_unset ? "unset-index" : "bad-index", 0);
}

void __ubsan_handle_divrem_overflow(void *description, uintptr_t dividend, uintptr_t divisor) {
    (void)description, (void)dividend;
    STEP();
    if (divisor == 0) cardlab_fault("division-by-zero", 0);
}

/* A hash function may overflow on purpose, so this is only noted. */
void __ubsan_handle_add_overflow(void) {
    STEP();
    cardlab_note("overflow", 0);
}

void __ubsan_handle_sub_overflow(void) __attribute__((alias("__ubsan_handle_add_overflow")));
void __ubsan_handle_mul_overflow(void) __attribute__((alias("__ubsan_handle_add_overflow")));
void __ubsan_handle_negate_overflow(void) __attribute__((alias("__ubsan_handle_add_overflow")));
