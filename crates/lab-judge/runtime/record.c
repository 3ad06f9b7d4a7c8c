/* Starts the run-time, and writes what it finds. */
#include "runtime.h"

#include <stdlib.h>

/* Enough to reach the student's own code from inside a library, and to show a recursion. */
#define MOST_CALLS_WRITTEN 40
#define MOST_NOTES 64

struct settings cardlab_settings;
FILE *cardlab_record;

int main(void);

__attribute__((constructor(101))) void cardlab_start(void) {
    static bool is_started;
    if (is_started) return;
    is_started = true;

    FILE *settings = fopen("cardlab-settings", "rb");
    cardlab_record = fopen("cardlab-record", "wb");
    if (!settings || !cardlab_record) _Exit(1);
    if (fread(&cardlab_settings, sizeof cardlab_settings, 1, settings) != 1) _Exit(1);
    fclose(settings);

    cardlab_start_system();
    cardlab_start_heap();
    cardlab_start_variables();
    atexit(cardlab_finish);
    /* This tells cardlab where the program was loaded, and that the checks are running. */
    WRITE("main", (uintptr_t)main);
    fflush(cardlab_record);
}

/* Old versions of Windows' printf cannot print 64 bits in the standard way. */
static void write_number(uint64_t number) {
    if (number >= 16) write_number(number / 16);
    putc("0123456789abcdef"[number % 16], cardlab_record);
}

void cardlab_write(const char *word, int count, const uint64_t *numbers) {
    fputs(word, cardlab_record);
    for (int i = 0; i < count; i++) {
        putc(' ', cardlab_record);
        write_number(numbers[i]);
    }
    putc('\n', cardlab_record);
}

void cardlab_note(const char *word, uintptr_t related_place) {
    static uintptr_t noted[MOST_NOTES];
    static int count;
    for (int i = 0; i < count; i++) {
        if (noted[i] == cardlab_now.place) return;
    }
    if (count == MOST_NOTES) return;
    noted[count++] = cardlab_now.place;
    WRITE(word, cardlab_now.place, related_place);
    fflush(cardlab_record);
}

void cardlab_fault(const char *kind, uintptr_t address) {
    /* The program has damaged our own memory if reporting its fault causes another. */
    static bool is_reporting;
    if (is_reporting) _Exit(1);
    is_reporting = true;

    fputs("fault-", cardlab_record);
    WRITE(kind, address, cardlab_depth);
    WRITE("at", cardlab_now.place);
    cardlab_write_unset_read();
    for (size_t i = cardlab_depth; i > 0 && cardlab_depth - i < MOST_CALLS_WRITTEN; i--) {
        WRITE("called-at", cardlab_frames[i - 1].called_at);
    }
    const struct block *block = cardlab_block_near(address);
    if (block) WRITE("block", block->start, block->size, block->allocated_at, block->freed_at);
    fflush(cardlab_record);
    /* A crash would lose what is still in the buffer. */
    fflush(stdout);

    structure_fault(cardlab_now.place, address);
    fflush(cardlab_record);
    _Exit(1);
}

void cardlab_finish(void) {
    static bool is_finished;
    if (is_finished) return;
    is_finished = true;
    cardlab_notice_stores();
    cardlab_write_leaks();
    fflush(cardlab_record);
    structure_finish();
    fflush(cardlab_record);
}
