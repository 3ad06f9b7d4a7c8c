/* The run-time of a checked build. It is linked into a copy of a student's program, and the
 * compiler calls it before every access to memory and around every function. It needs no sanitizer
 * library, so it also works with MinGW.
 *
 * It reads its settings from one file and writes a record to another. Each line of the record is a
 * word followed by numbers in hexadecimal. A "place" is the address just after an instruction of
 * the program, which cardlab turns into a line of source. */
#ifndef CARDLAB_RUNTIME_H
#define CARDLAB_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Every function that the program calls directly begins with this. */
#define STEP()                                                                              \
    cardlab_step((uintptr_t)__builtin_return_address(0), (uintptr_t)__builtin_dwarf_cfa(), \
                 *(uintptr_t *)__builtin_frame_address(0))

/* We fill a new block with the first, and the compiler fills a variable that has no value with the
 * second. No pointer made of either is valid. */
#define UNSET_HEAP_BYTE 0xBE
#ifdef __clang__
#define UNSET_LOCAL_BYTE 0xAA
#else
#define UNSET_LOCAL_BYTE 0xFE
#endif

/* An address below this is taken to be a field or an element of NULL. */
#define END_OF_NULL (64 << 10)

/* ---- record.c ---- */

struct settings {
    /* The program is stopped after this many steps, or about this much output or time. */
    uint64_t most_steps, most_output, most_milliseconds;
    /* Passed on to structure.c. While it is 0, structure_step is not called. */
    uint64_t structure;
};

extern struct settings cardlab_settings;
extern FILE *cardlab_record;

/* Sets everything up. It does nothing when it is called again. */
void cardlab_start(void);
/* Writes a line of the record. */
void cardlab_write(const char *word, int count, const uint64_t *numbers);
#define WRITE(word, ...)                                                      \
    cardlab_write(word, sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t), \
                  (uint64_t[]){__VA_ARGS__})
/* Records something suspicious at the current place, once. The program goes on. */
void cardlab_note(const char *word, uintptr_t related_place);
/* Records a fault at the current place, which concerns `address` or else 0, and ends the program. */
__attribute__((noreturn)) void cardlab_fault(const char *kind, uintptr_t address);
/* Called when main returns or exit is called. */
void cardlab_finish(void);

/* ---- heap.c ---- */

/* A block from malloc or new. Its memory is never reused, and a freed block keeps its contents. */
struct block {
    uintptr_t start;
    size_t size;
    /* Places. The second is 0 while the block is live. */
    uintptr_t allocated_at, freed_at;
    /* Where a link to the block was overwritten, if no link to it has been stored since. */
    uintptr_t unlinked_at;
    /* Whether a link to it has ever been stored in memory. */
    bool was_linked;
    /* Whether a variable held it when the call that made it returned, and it is unused since. */
    bool was_left_behind;
    /* Set by cardlab_mark_reachable. */
    bool is_reachable;
};

/* In order of allocation, which is also the order of their addresses. The table may move. */
extern struct block *cardlab_blocks;
extern size_t cardlab_block_count;

void cardlab_start_heap(void);
size_t cardlab_heap_used(void);
/* Whether some block was too large for our heap, so that the table lacks it. */
extern bool cardlab_lacks_a_block;
/* The block that `address` is in or is nearest to, or NULL if it is not in our heap. */
struct block *cardlab_block_near(uintptr_t address);
/* The live or freed block that `address` points into, or NULL. */
struct block *cardlab_block_at(uintptr_t address);

/* ---- calls.c ---- */

/* A call of one of the program's functions that has not returned. */
struct frame {
    uintptr_t function;
    /* The place in the caller, which is also the return address. */
    uintptr_t called_at;
    /* The function's stack pointer. Its variables are between this and its caller's. */
    uintptr_t low;
    /* cardlab_block_count when it was called. */
    size_t earlier_blocks;
};

/* The outermost call first. */
extern struct frame *cardlab_frames;
extern size_t cardlab_depth;

/* The program's registers at its latest step. */
struct registers {
    uintptr_t place, stack_pointer, frame_pointer;
};

extern struct registers cardlab_now;
extern uint64_t cardlab_steps;

/* Counts a step of the program: a basic block, an access to memory, a call or a return. */
void cardlab_step(uintptr_t place, uintptr_t stack_pointer, uintptr_t frame_pointer);

/* ---- access.c ---- */

/* Ends the program with a fault unless it may use these bytes. */
void cardlab_check(uintptr_t address, size_t size);
/* Whether `value` has the bytes of a variable with no value, give or take a small offset. */
bool cardlab_is_unset_pointer(uintptr_t value);
/* Notes a read of memory that has no value yet. */
void cardlab_note_unset(uintptr_t address);
/* Writes the latest such read, and how many steps ago it was, since it may explain a fault. */
void cardlab_write_unset_read(void);

/* ---- variables.c ---- */

void cardlab_start_variables(void);
void cardlab_check_local(uintptr_t address, size_t size);
void cardlab_check_global(uintptr_t address, size_t size);

/* ---- leaks.c ---- */

/* The program is about to read or write what may be a link. */
void cardlab_watch_link(uintptr_t address);
/* Notes the links that have changed since the latest step. */
void cardlab_notice_stores(void);
void cardlab_leave_frame(void);
/* Sets is_reachable in the live blocks that the program's variables lead to. */
void cardlab_mark_reachable(void);
void cardlab_write_leaks(void);

/* ---- system.c ---- */

struct range {
    uintptr_t low, high;
};

static inline bool is_within(struct range range, uintptr_t address) {
    return range.low <= address && address < range.high;
}

/* All that the stack may grow to, the global variables, and the whole executable. */
extern struct range cardlab_stack, cardlab_globals, cardlab_image;

/* Finds those ranges and catches crashes. */
void cardlab_start_system(void);
/* Zeroed memory at `address`, or anywhere if that is 0. Returns 0 if there is none. */
uintptr_t cardlab_map(uintptr_t address, size_t size);
/* The CPU time that the program has used, which does not grow with the load. */
uint64_t cardlab_cpu_milliseconds(void);

/* ---- structure.c ---- */

/* The program is about to go on at `place`. Every earlier store has been made. */
void structure_step(uintptr_t place);
/* The program is about to store something at `address`. */
void structure_store(uintptr_t address);
/* The program has a fault at `place` that concerns `address`. Its frames are still there. */
void structure_fault(uintptr_t place, uintptr_t address);
/* main is about to return, or exit was called. The frames are still there. */
void structure_finish(void);

/* The C library's own functions, which the linker's --wrap option gives these names. */
void *__real_realloc(void *pointer, size_t size);
void __real_free(void *pointer);
void *__real_memcpy(void *to, const void *from, size_t size);
void *__real_memset(void *to, int byte, size_t size);
size_t __real_strlen(const char *text);

#endif
