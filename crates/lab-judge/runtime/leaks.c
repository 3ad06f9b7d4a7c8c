/* Finds the nodes that were taken out of a structure and never freed.
 *
 * A beginner need not hear about a structure that is still whole at the end. So a block is no leak
 * if it can be reached from a global variable or from main's variables, or if it was left behind:
 * the call that made it still held it when it returned, and nothing has used it since. */
#include "runtime.h"

#include <stdlib.h>

#define MOST_LEAKS_WRITTEN 1000
#define WATCHED_LINKS 4

/* The links that the program has used last. We compare them at every step, because the compiler
 * does not tell us of a store to an address that it has just had us check. */
static struct watched_link {
    const uintptr_t *link;
    uintptr_t value;
} watched[WATCHED_LINKS];

/* The blocks that are marked, but whose links have not been followed yet. */
static struct block **unexplored;
static size_t unexplored_count;

static void for_each_target(uintptr_t low, uintptr_t high, void (*visit)(struct block *)) {
    const uintptr_t word = sizeof(uintptr_t);
    for (uintptr_t at = (low + word - 1) / word * word; at + word <= high; at += word) {
        struct block *block = cardlab_block_at(*(const uintptr_t *)at);
        if (block && !block->freed_at) visit(block);
    }
}

void cardlab_watch_link(uintptr_t address) {
    static unsigned oldest;
    bool is_readable = is_within(cardlab_stack, address) || is_within(cardlab_globals, address) ||
                       cardlab_block_near(address);
    if (!is_readable || address % sizeof(uintptr_t) != 0) return;
    const uintptr_t *link = (const uintptr_t *)address;
    for (int i = 0; i < WATCHED_LINKS; i++) {
        if (watched[i].link == link) return;
    }
    watched[oldest++ % WATCHED_LINKS] = (struct watched_link){link, *link};
}

void cardlab_notice_stores(void) {
    for (int i = 0; i < WATCHED_LINKS; i++) {
        if (!watched[i].link || *watched[i].link == watched[i].value) continue;
        struct block *old_target = cardlab_block_at(watched[i].value);
        if (old_target) old_target->unlinked_at = cardlab_now.place;
        watched[i].value = *watched[i].link;
        struct block *target = cardlab_block_at(watched[i].value);
        if (target) target->was_linked = true, target->unlinked_at = 0;
    }
}

static void leave_behind(struct block *block) {
    size_t index = (size_t)(block - cardlab_blocks);
    if (index >= cardlab_frames[cardlab_depth - 1].earlier_blocks) block->was_left_behind = true;
}

void cardlab_leave_frame(void) {
    if (cardlab_depth < 2) return;
    const struct frame *frame = &cardlab_frames[cardlab_depth - 1];
    /* Its variables are about to be reused for something else. */
    struct range variables = {cardlab_now.stack_pointer, frame[-1].low};
    for (int i = 0; i < WATCHED_LINKS; i++) {
        if (is_within(variables, (uintptr_t)watched[i].link)) watched[i].link = NULL;
    }
    if (frame->earlier_blocks < cardlab_block_count) {
        for_each_target(variables.low, variables.high, leave_behind);
    }
}

static void mark(struct block *block) {
    if (block->is_reachable) return;
    block->is_reachable = true;
    unexplored[unexplored_count++] = block;
}

static void follow_links(void) {
    while (unexplored_count > 0) {
        const struct block *block = unexplored[--unexplored_count];
        for_each_target(block->start, block->start + block->size, mark);
    }
}

void cardlab_mark_reachable(void) {
    unexplored = __real_realloc(unexplored, (cardlab_block_count + 1) * sizeof(struct block *));
    if (!unexplored) _Exit(1);
    for (size_t i = 0; i < cardlab_block_count; i++) cardlab_blocks[i].is_reachable = false;
    /* Our own variables lie among the program's, and must not count. */
    __real_memset(watched, 0, sizeof watched);
    for_each_target(cardlab_globals.low, cardlab_globals.high, mark);
    for_each_target(cardlab_now.stack_pointer, cardlab_stack.high, mark);
    follow_links();
}

static bool has_found_a_link;

static void find_a_link(struct block *block) {
    (void)block;
    has_found_a_link = true;
}

/* A node is a block that has been linked to, or that holds a link. */
static bool is_node(const struct block *block) {
    has_found_a_link = false;
    for_each_target(block->start, block->start + block->size, find_a_link);
    return block->was_linked || has_found_a_link;
}

void cardlab_write_leaks(void) {
    if (cardlab_lacks_a_block || cardlab_block_count == 0) return;
    cardlab_mark_reachable();
    for (size_t i = 0; i < cardlab_block_count; i++) {
        struct block *block = &cardlab_blocks[i];
        if (block->was_left_behind && !block->freed_at) mark(block);
    }
    follow_links();

    int written = 0;
    for (size_t i = 0; i < cardlab_block_count && written < MOST_LEAKS_WRITTEN; i++) {
        const struct block *block = &cardlab_blocks[i];
        if (!block->freed_at && !block->is_reachable && is_node(block)) {
            WRITE("lost", block->allocated_at, block->unlinked_at);
            written++;
        }
    }
}
