/* Replaces malloc, free, new and delete. Blocks are laid one after another with gaps between them,
 * and are never reused, so any address tells which block the program meant. */
#include "runtime.h"

#include <stdlib.h>

#define HEAP_BYTES (256u << 20)
#define LARGEST_BLOCK (32u << 20)
/* A wide gap catches a field far into a structure. Later gaps are narrow, to save memory. */
#define WIDE_GAP 1024
#define NARROW_GAP 48
#define BLOCKS_WITH_WIDE_GAPS 2000
/* An address in a gap belongs to the block before it, unless it is this close to the next. */
#define REACH_BEFORE_BLOCK 32
#define ALIGNMENT 16

struct block *cardlab_blocks;
size_t cardlab_block_count;
bool cardlab_lacks_a_block;

static struct range heap;
static size_t heap_used = WIDE_GAP;
static size_t block_capacity;

void cardlab_start_heap(void) {
    heap.low = cardlab_map(0, HEAP_BYTES);
    heap.high = heap.low + HEAP_BYTES;
    if (!heap.low) _Exit(1);
}

size_t cardlab_heap_used(void) {
    return heap_used;
}

struct block *cardlab_block_near(uintptr_t address) {
    if (!is_within(heap, address) || cardlab_block_count == 0) return NULL;
    /* Binary search for the last block that starts at or before the address. */
    size_t low = 0, high = cardlab_block_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (cardlab_blocks[middle].start - REACH_BEFORE_BLOCK <= address) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &cardlab_blocks[low];
}

struct block *cardlab_block_at(uintptr_t address) {
    struct block *block = cardlab_block_near(address);
    /* A pointer to the end of an array is still a pointer to that array. */
    return block && address - block->start <= block->size ? block : NULL;
}

static void *allocate(size_t size, int filling) {
    cardlab_start();
    if (size > LARGEST_BLOCK || heap_used + size + 2 * WIDE_GAP > HEAP_BYTES) {
        cardlab_lacks_a_block = true;
        void *memory = __real_realloc(NULL, size);
        return memory && filling == 0 ? __real_memset(memory, 0, size) : memory;
    }
    if (cardlab_block_count == block_capacity) {
        block_capacity = 2 * block_capacity + 256;
        cardlab_blocks = __real_realloc(cardlab_blocks, block_capacity * sizeof(struct block));
        if (!cardlab_blocks) _Exit(1);
    }
    uintptr_t start = heap.low + heap_used;
    cardlab_blocks[cardlab_block_count++] =
        (struct block){.start = start, .size = size, .allocated_at = cardlab_now.place};
    size_t gap = cardlab_block_count < BLOCKS_WITH_WIDE_GAPS ? WIDE_GAP : NARROW_GAP;
    heap_used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + gap;
    return __real_memset((void *)start, filling, size);
}

/* The block that the program may free through `pointer`, or NULL if the C library made it. */
static struct block *block_to_free(void *pointer) {
    uintptr_t address = (uintptr_t)pointer;
    if (cardlab_is_unset_pointer(address)) cardlab_fault("unset-pointer", address);
    if (is_within(cardlab_stack, address) || is_within(cardlab_image, address)) {
        cardlab_fault("invalid-free", address);
    }
    struct block *block = cardlab_block_near(address);
    if (block && block->start != address) cardlab_fault("invalid-free", address);
    if (block && block->freed_at) cardlab_fault("double-free", address);
    return block;
}

static void release(void *pointer) {
    struct block *block = block_to_free(pointer);
    if (block) {
        block->freed_at = cardlab_now.place;
    } else {
        __real_free(pointer);
    }
}

void *__wrap_malloc(size_t size) {
    STEP();
    return allocate(size, UNSET_HEAP_BYTE);
}

void *__wrap_calloc(size_t count, size_t size) {
    STEP();
    return size != 0 && count > SIZE_MAX / size ? NULL : allocate(count * size, 0);
}

void *__wrap_realloc(void *old, size_t size) {
    STEP();
    const struct block *block = block_to_free(old);
    if (old && !block) return __real_realloc(old, size);
    size_t kept = !block ? 0 : block->size < size ? block->size : size;
    void *memory = allocate(size, UNSET_HEAP_BYTE);
    if (memory && old) {
        __real_memcpy(memory, old, kept);
        release(old);
    }
    return memory;
}

void __wrap_free(void *pointer) {
    STEP();
    release(pointer);
}

/* C++'s operators, under the names that the linker knows them by. They are replaced and not
 * wrapped, because the C++ library frees blocks that the program has made. The names depend on
 * which type size_t is. */
#if __SIZEOF_SIZE_T__ == 4
#define WITH_SIZE(name) name##j
#elif defined _WIN32
#define WITH_SIZE(name) name##y
#else
#define WITH_SIZE(name) name##m
#endif

void *WITH_SIZE(_Znw)(size_t size) __attribute__((alias("__wrap_malloc")));
void *WITH_SIZE(_Zna)(size_t size) __attribute__((alias("__wrap_malloc")));
void _ZdlPv(void *pointer) __attribute__((alias("__wrap_free")));
void _ZdaPv(void *pointer) __attribute__((alias("__wrap_free")));
/* These two are also given the size, which we have no use for. */
void WITH_SIZE(_ZdlPv)(void *pointer) __attribute__((alias("__wrap_free")));
void WITH_SIZE(_ZdaPv)(void *pointer) __attribute__((alias("__wrap_free")));
