/* Follows the program's calls and counts its steps, to find runaway recursion and endless loops. */
#include "runtime.h"

#include <stdlib.h>

/* Room on the stack for reporting that it is full. */
#define SPARE_STACK_BYTES (256 << 10)
#define MOST_HEAP_BYTES (64u << 20)
/* Calls that pile up this much while the program runs away are a recursion, not a loop. */
#define RUNAWAY_DEPTH 1000
#define FIRST_ROUND_STEPS 4096
#define PLACE_SLOTS 1021

struct frame *cardlab_frames;
size_t cardlab_depth;
struct registers cardlab_now;
uint64_t cardlab_steps;

static size_t frame_capacity;

/* The run is divided into rounds, each as long as all the earlier ones together. An endless loop is
 * in the innermost call that has lasted the whole round, and it holds every place which that call
 * has visited in the round. */
static struct {
    uint64_t last_step;
    size_t depth;
    /* A hash set that forgets a place when another takes its slot. */
    struct {
        uintptr_t place;
        size_t depth;
    } visited[PLACE_SLOTS];
} this_round = {.last_step = FIRST_ROUND_STEPS};

static bool has_printed_too_much(void) {
    long printed = ftell(stdout);
    return printed > 0 && (uint64_t)printed > cardlab_settings.most_output;
}

static bool has_run_away(void) {
    return cardlab_steps >= cardlab_settings.most_steps || cardlab_heap_used() > MOST_HEAP_BYTES ||
           has_printed_too_much() || cardlab_cpu_milliseconds() > cardlab_settings.most_milliseconds;
}

static void end_round(void) {
    if (cardlab_depth > 0 && has_run_away()) {
        /* It prompts again and again for input that has ended. With cin, only this shows that. */
        if (feof(stdin) && has_printed_too_much()) cardlab_write("kept-reading", 0, NULL);
        if (cardlab_depth > this_round.depth + RUNAWAY_DEPTH) cardlab_fault("stack-overflow", 0);
        if (this_round.depth > 0) WRITE("looping-in", cardlab_frames[this_round.depth - 1].function);
        for (int i = 0; i < PLACE_SLOTS; i++) {
            if (this_round.visited[i].place && this_round.visited[i].depth == this_round.depth) {
                WRITE("visited", this_round.visited[i].place);
            }
        }
        cardlab_fault("endless-loop", 0);
    }
    __real_memset(this_round.visited, 0, sizeof this_round.visited);
    this_round.last_step *= 2;
    this_round.depth = cardlab_depth;
}

void cardlab_step(uintptr_t place, uintptr_t stack_pointer, uintptr_t frame_pointer) {
    cardlab_notice_stores();
    cardlab_now = (struct registers){place, stack_pointer, frame_pointer};
    if (cardlab_settings.structure) structure_step(place);
    if (cardlab_depth <= this_round.depth) {
        this_round.depth = cardlab_depth;
        this_round.visited[place % PLACE_SLOTS].place = place;
        this_round.visited[place % PLACE_SLOTS].depth = cardlab_depth;
    }
    if (++cardlab_steps == this_round.last_step) end_round();
}

/* -fsanitize-coverage=trace-pc calls this in every basic block. */
void __sanitizer_cov_trace_pc(void) {
    STEP();
}

/* -finstrument-functions calls this pair around the body of every function. */
void __cyg_profile_func_enter(void *function, void *called_at) {
    uintptr_t low = (uintptr_t)__builtin_dwarf_cfa();
    /* Forget the calls that longjmp has ended. An inlined call shares its caller's stack pointer. */
    while (cardlab_depth > 0 && cardlab_frames[cardlab_depth - 1].low < low) cardlab_depth--;
    if (cardlab_depth == frame_capacity) {
        frame_capacity = 2 * frame_capacity + 256;
        cardlab_frames = __real_realloc(cardlab_frames, frame_capacity * sizeof(struct frame));
        if (!cardlab_frames) _Exit(1);
    }
    cardlab_frames[cardlab_depth++] =
        (struct frame){(uintptr_t)function, (uintptr_t)called_at, low, cardlab_block_count};
    STEP();
    if (low < cardlab_stack.low + SPARE_STACK_BYTES) cardlab_fault("stack-overflow", 0);
}

int main(void);

void __cyg_profile_func_exit(void *function, void *called_at) {
    (void)called_at;
    STEP();
    if (cardlab_depth == 0) return;
    if (cardlab_depth == 1 && (uintptr_t)function == (uintptr_t)main) {
        cardlab_finish();
    } else {
        cardlab_leave_frame();
    }
    cardlab_depth--;
}

/* cardlab puts a call of this before the closing brace of each function. */
void cardlab_reach_end(void) {
    STEP();
    cardlab_note("reached-end", 0);
}
