/* Records how the program's memory changes, so that cardlab can draw its linked structures.
 *
 * This file knows nothing about types. It keeps a copy of the stack, the globals and the heap, and
 * at each step writes the words that differ from that copy. Its record is a binary file of 64-bit
 * numbers. Each entry has its kind, how many numbers follow, and those numbers.
 *
 * Every step is recorded until that has cost too much. After that the steps are sampled, further
 * and further apart. The costs are counted and not timed, so every run gives the same steps. */
#include "runtime.h"

#include <string.h>

/* The same as in src/structure/record.rs, which says what the numbers of each are. */
enum entry_kind { REGION_ENTRY, CALL_ENTRY, BLOCK_ENTRY, FREE_ENTRY, WORDS_ENTRY, STEP_ENTRY };
enum step_kind { NEXT_STEP, SAMPLED_STEP, LAST_STEP };

#define WORD_BYTES sizeof(uintptr_t)
#define MOST_STACK_BYTES ((size_t)4 << 20)
#define MOST_GLOBAL_BYTES ((size_t)64 << 20)
#define MOST_RECORDED_HEAP_BYTES ((size_t)16 << 20)
#define MOST_RECORDED_BLOCKS 20000
#define MOST_RECORDED_CALLS 2000
#define MOST_RANGES 1024
#define MOST_ENTRIES 150000

/* Every step is recorded until one of these is used up. */
#define ENTRIES_FOR_EVERY_STEP 40000
#define BYTES_FOR_EVERY_STEP ((uint64_t)1500 << 20)

/* What a step is taken to cost before it has compared anything. */
#define BYTES_FOR_A_STEP 8192

/* Memory is compared in pieces of this size, and word by word only where a piece differs. */
#define PIECE_BYTES 512

/* Most of a large array is never used. So a stretch of memory that is longer than this is compared
 * in full only now and then. In between, only its pages that are in use are compared. */
#define LONG_BYTES ((size_t)64 << 10)
#define PAGE_BYTES 4096

/* The compiler moves the variables whose address is taken to an area that starts with this word. */
#define LOCALS_MARK 0x41B58AB3

struct mirror {
    struct range range;
    unsigned char *copy;
    bool *is_page_in_use;
};

struct ranges {
    size_t count;
    struct range all[MOST_RANGES];
};

/* It lives outside the globals, or else its own changes would be recorded. */
static struct recorder {
    FILE *file;
    struct mirror stack, globals, heap;
    /* The student's own functions, and the globals that cardlab wants to see. */
    struct ranges code, watched;
    long printed;
    bool is_busy, has_stopped;
    uintptr_t previous_place;
    /* The depth at the last recorded step, and the least depth since then. */
    size_t recorded_depth, least_depth;
    size_t recorded_blocks;
    uint64_t steps, entries, compared_bytes;
    uint64_t steps_to_skip, sampling_gap;
    bool is_recorded_as_freed[MOST_RECORDED_BLOCKS];
} *recorder;

int main(void);

static void record_entry(uint64_t kind, uint64_t count, const uint64_t *numbers) {
    const uint64_t heading[] = {kind, count};
    fwrite(heading, sizeof heading, 1, recorder->file);
    fwrite(numbers, sizeof *numbers, count, recorder->file);
    recorder->entries++;
}

#define RECORD(kind, ...) \
    record_entry(kind, sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t), (uint64_t[]){__VA_ARGS__})

static uintptr_t whole_words(uintptr_t bytes) {
    return (bytes + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES;
}

static void start_mirror(struct mirror *mirror, uintptr_t low, uintptr_t high) {
    mirror->range = (struct range){low / WORD_BYTES * WORD_BYTES, whole_words(high)};
    const size_t size = mirror->range.high - mirror->range.low;
    mirror->copy = (unsigned char *)cardlab_map(0, size);
    mirror->is_page_in_use = (bool *)cardlab_map(0, size / PAGE_BYTES + 2);
    recorder->has_stopped |= !mirror->copy || !mirror->is_page_in_use;
    RECORD(REGION_ENTRY, mirror->range.low, mirror->range.high);
}

/* The next page counts too, since a node or a frame may reach into it. */
static void use_page(struct mirror *mirror, uintptr_t address) {
    if (mirror->is_page_in_use && is_within(mirror->range, address)) {
        bool *page = &mirror->is_page_in_use[(address - mirror->range.low) / PAGE_BYTES];
        page[0] = page[1] = true;
    }
}

/* The file has two numbers for each range: its distance from main, and its size. */
static void read_ranges(const char *name, struct ranges *ranges) {
    FILE *file = fopen(name, "rb");
    if (!file) return;
    uint64_t numbers[2];
    while (ranges->count < MOST_RANGES && fread(numbers, sizeof numbers, 1, file) == 1) {
        const uintptr_t low = (uintptr_t)main + (uintptr_t)numbers[0];
        ranges->all[ranges->count++] = (struct range){low, low + (uintptr_t)numbers[1]};
    }
    fclose(file);
}

static void read_watched_globals(void) {
    const struct range all = recorder->globals.range;
    read_ranges("cardlab-globals", &recorder->watched);
    for (size_t i = 0; i < recorder->watched.count; i++) {
        struct range *words = &recorder->watched.all[i];
        *words = (struct range){words->low / WORD_BYTES * WORD_BYTES, whole_words(words->high)};
        /* A constant is elsewhere, and never changes. */
        if (words->low < all.low || words->high > all.high) words->high = words->low;
        use_page(&recorder->globals, words->low);
        use_page(&recorder->globals, words->high - 1);
    }
}

/* The templates of the C++ library are checked too, and take far more steps than the student's code. */
static bool is_own_code(uintptr_t place) {
    size_t low = 0, high = recorder->code.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (is_within(recorder->code.all[middle], place - 1)) return true;
        if (place - 1 < recorder->code.all[middle].low) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return false;
}

/* Returns whether anything more can be recorded. */
static bool start_recorder(void) {
    if (!recorder) {
        const bool is_too_large = cardlab_globals.high - cardlab_globals.low > MOST_GLOBAL_BYTES;
        recorder = is_too_large ? NULL : (struct recorder *)cardlab_map(0, sizeof *recorder);
        if (!recorder || !(recorder->file = fopen("cardlab-structure", "wb"))) {
            cardlab_settings.structure = 0;
            return false;
        }
        start_mirror(&recorder->stack, cardlab_stack.high - MOST_STACK_BYTES, cardlab_stack.high);
        start_mirror(&recorder->globals, cardlab_globals.low, cardlab_globals.high);
        read_watched_globals();
        read_ranges("cardlab-functions", &recorder->code);
    }
    return !recorder->has_stopped && !recorder->is_busy;
}

/* Records the words of `part` that have changed, and returns whether there were any. */
static bool record_words(struct mirror *mirror, struct range part) {
    const uintptr_t *now = (const uintptr_t *)part.low;
    uintptr_t *before = (uintptr_t *)(mirror->copy + (part.low - mirror->range.low));
    const size_t count = (part.high - part.low) / WORD_BYTES, piece = PIECE_BYTES / WORD_BYTES;
    const uint64_t entries = recorder->entries;
    recorder->compared_bytes += count * WORD_BYTES;
    for (size_t at = 0; at < count && recorder->entries < MOST_ENTRIES;) {
        if (at % piece == 0 && at + piece <= count && memcmp(now + at, before + at, PIECE_BYTES) == 0) {
            at += piece;
        } else if (now[at] == before[at]) {
            at++;
        } else {
            const uintptr_t value = now[at];
            const size_t first = at;
            do {
                before[at++] = value;
            } while (at < count && now[at] == value && before[at] != value);
            RECORD(WORDS_ENTRY, (uintptr_t)(now + first), value, at - first);
            /* A long run of one value only fills an array. */
            if (at - first < piece) use_page(mirror, (uintptr_t)(now + first));
        }
    }
    return recorder->entries > entries;
}

/* The same, but of a long `part` it may look only at the pages that are in use. */
static bool record_part(struct mirror *mirror, struct range part, enum step_kind kind) {
    const size_t steps_between = (part.high - part.low) / LONG_BYTES + 1;
    if (kind != NEXT_STEP || recorder->steps % steps_between == 0) return record_words(mirror, part);
    bool has_changed = false;
    for (struct range page = {part.low, part.low}; page.high < part.high; page.low = page.high) {
        const size_t index = (page.low - mirror->range.low) / PAGE_BYTES;
        page.high = mirror->range.low + (index + 1) * PAGE_BYTES;
        if (page.high > part.high) page.high = part.high;
        if (mirror->is_page_in_use[index]) has_changed |= record_words(mirror, page);
    }
    return has_changed;
}

static bool record_heap(enum step_kind kind) {
    if (cardlab_block_count == 0) {
        return false;
    }
    const struct block *last = &cardlab_blocks[cardlab_block_count - 1];
    const struct range used = {cardlab_blocks[0].start, whole_words(last->start + last->size)};
    if (recorder->heap.copy == NULL) {
        start_mirror(&recorder->heap, used.low, used.low + MOST_RECORDED_HEAP_BYTES);
    }
    if (recorder->has_stopped || cardlab_block_count > MOST_RECORDED_BLOCKS || used.high > recorder->heap.range.high) {
        recorder->has_stopped = true;
        return false;
    }
    const uint64_t entries = recorder->entries;
    for (size_t index = 0; index < cardlab_block_count; index++) {
        const struct block *block = &cardlab_blocks[index];
        if (index >= recorder->recorded_blocks) {
            RECORD(BLOCK_ENTRY, block->start, block->size);
            use_page(&recorder->heap, block->start);
        }
        if (block->freed_at != 0 && !recorder->is_recorded_as_freed[index]) {
            recorder->is_recorded_as_freed[index] = true;
            RECORD(FREE_ENTRY, block->start);
        }
    }
    recorder->recorded_blocks = cardlab_block_count;
    recorder->compared_bytes += cardlab_block_count * sizeof(struct block);
    record_part(&recorder->heap, used, kind);
    return recorder->entries > entries;
}

/* The debug information gives most variables relative to the top of their frame, which is just
 * above the return address. */
static void record_call(size_t depth) {
    const struct frame *frame = &cardlab_frames[depth];
    const uintptr_t *low = (const uintptr_t *)frame->low;
    const uintptr_t *top = (const uintptr_t *)(depth == 0 ? recorder->stack.range.high : frame[-1].low);
    while (top > low && top[-1] != frame->called_at) {
        top--;
    }
    const uintptr_t *locals = low;
    while (locals < top && *locals != LOCALS_MARK) {
        locals++;
    }
    recorder->compared_bytes += (uintptr_t)locals - frame->low;
    use_page(&recorder->stack, frame->low);
    use_page(&recorder->stack, (uintptr_t)locals);
    use_page(&recorder->stack, (uintptr_t)top - PAGE_BYTES);
    RECORD(CALL_ENTRY, depth, frame->function, frame->called_at, frame->low, (uintptr_t)top,
           locals < top ? (uintptr_t)locals : 0);
}

static void record_step(enum step_kind kind, uintptr_t from) {
    /* An array of variable length takes the stack pointer below the frame's `low`. */
    struct range stack = {cardlab_frames[cardlab_depth - 1].low, recorder->stack.range.high};
    if (cardlab_now.stack_pointer < stack.low) stack.low = cardlab_now.stack_pointer;
    recorder->compared_bytes += BYTES_FOR_A_STEP;
    if (cardlab_depth > MOST_RECORDED_CALLS || !is_within(recorder->stack.range, stack.low)) {
        return;
    }
    recorder->is_busy = true;
    const long printed = ftell(stdout);
    bool has_changed = kind != NEXT_STEP || cardlab_depth != recorder->recorded_depth || printed != recorder->printed;
    recorder->printed = printed;
    for (size_t depth = recorder->least_depth; depth < cardlab_depth; depth++) {
        record_call(depth);
        has_changed = true;
    }
    recorder->recorded_depth = recorder->least_depth = cardlab_depth;
    has_changed |= record_heap(kind);
    has_changed |= record_part(&recorder->stack, stack, kind);
    for (size_t i = 0; i < recorder->watched.count; i++) {
        has_changed |= record_part(&recorder->globals, recorder->watched.all[i], kind);
    }
    recorder->has_stopped |= recorder->entries >= MOST_ENTRIES;
    if (has_changed && !recorder->has_stopped) {
        RECORD(STEP_ENTRY, kind, from, cardlab_depth, (uint64_t)printed);
    }
    recorder->steps++;
    recorder->is_busy = false;
}

void structure_step(uintptr_t place) {
    if (!start_recorder()) return;
    if (cardlab_depth < recorder->least_depth) recorder->least_depth = cardlab_depth;
    if (cardlab_depth == 0 || !is_own_code(place)) return;
    if (recorder->entries < ENTRIES_FOR_EVERY_STEP && recorder->compared_bytes < BYTES_FOR_EVERY_STEP) {
        record_step(NEXT_STEP, recorder->previous_place);
    } else if (recorder->steps_to_skip > 0) {
        recorder->steps_to_skip--;
    } else if (recorder->entries < MOST_ENTRIES / 2) {
        recorder->sampling_gap += recorder->sampling_gap / 8 + 20;
        recorder->steps_to_skip = recorder->sampling_gap;
        record_step(SAMPLED_STEP, place);
    }
    recorder->previous_place = place;
}

void structure_store(uintptr_t address) {
    if (!recorder) return;
    use_page(&recorder->stack, address);
    use_page(&recorder->globals, address);
    use_page(&recorder->heap, address);
}

void structure_finish(void) {
    if (!cardlab_settings.structure) return;
    if (cardlab_depth > 0 && start_recorder()) record_step(LAST_STEP, cardlab_now.place);
    if (recorder && recorder->file) {
        recorder->has_stopped = true;
        fflush(recorder->file);
    }
}

void structure_fault(uintptr_t place, uintptr_t address) {
    (void)place, (void)address;
    structure_finish();
}
