/* What differs between Linux and Windows: the layout of memory, the clock, and how a crash is
 * caught. */
#include "runtime.h"

#include <signal.h>

struct range cardlab_stack, cardlab_globals, cardlab_image;

/* Reports a crash at the instruction `counter`, which may be inside a library. */
static void crash(const char *kind, uintptr_t counter, uintptr_t address) {
    if (counter) WRITE("crashed-at", counter + 1);
#if defined __x86_64__
    /* The program's latest call has left its return address just under its stack pointer. */
    if (cardlab_depth > 0) WRITE("crashed-at", ((const uintptr_t *)cardlab_now.stack_pointer)[-1]);
#endif
    cardlab_fault(kind, address);
}

static void crash_on_access(uintptr_t counter, uintptr_t stack_pointer, uintptr_t address) {
    if (stack_pointer < cardlab_stack.low + 4096) crash("stack-overflow", counter, 0);
    if (is_within(cardlab_image, address)) crash("read-only", counter, address);
    crash(address < END_OF_NULL ? "null-pointer" : "bad-address", counter, address);
}

static void on_abort(int number) {
    (void)number;
    crash("abort", 0, 0);
}

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

extern IMAGE_DOS_HEADER __ImageBase;
/* The linker defines these. Their names have no extra underscore on 32-bit Windows. */
extern char data_start __asm__("__data_start__");
extern char data_end __asm__("__bss_end__");

uintptr_t cardlab_map(uintptr_t address, size_t size) {
    return (uintptr_t)VirtualAlloc((void *)address, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

/* On Windows, clock() also counts the time spent waiting. These units are 100 nanoseconds. */
uint64_t cardlab_cpu_milliseconds(void) {
    FILETIME started, ended, system, user;
    if (!GetProcessTimes(GetCurrentProcess(), &started, &ended, &system, &user)) return 0;
    return ((uint64_t)system.dwLowDateTime + user.dwLowDateTime) / 10000;
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    uintptr_t counter = (uintptr_t)record->ExceptionAddress;
    switch (record->ExceptionCode) {
    case EXCEPTION_STACK_OVERFLOW:
        crash("stack-overflow", counter, 0);
        break;
    case EXCEPTION_ACCESS_VIOLATION:
        crash_on_access(counter, (uintptr_t)&record, record->ExceptionInformation[1]);
        break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
        crash("division-by-zero", counter, 0);
        break;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        crash("bad-address", counter, 0);
        break;
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

void cardlab_start_system(void) {
    MEMORY_BASIC_INFORMATION stack = {0};
    VirtualQuery(&stack, &stack, sizeof stack);
    cardlab_stack.low = (uintptr_t)stack.AllocationBase;
    cardlab_stack.high = (uintptr_t)stack.BaseAddress + stack.RegionSize;

    uintptr_t image = (uintptr_t)&__ImageBase;
    const IMAGE_NT_HEADERS *headers = (const IMAGE_NT_HEADERS *)(image + __ImageBase.e_lfanew);
    cardlab_image = (struct range){image, image + headers->OptionalHeader.SizeOfImage};
    cardlab_globals = (struct range){(uintptr_t)&data_start, (uintptr_t)&data_end};

    AddVectoredExceptionHandler(1, on_exception);
    signal(SIGABRT, on_abort);
}

#else

#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <ucontext.h>

#define LARGEST_STACK (64u << 20)

/* The linker defines these. */
extern char __executable_start[], __data_start[], _end[];
/* The environment lies on the stack, above the first call. */
extern char **environ;

uintptr_t cardlab_map(uintptr_t address, size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void *memory = mmap((void *)address, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    bool is_wrong = memory == MAP_FAILED || (address && (uintptr_t)memory != address);
    return is_wrong ? 0 : (uintptr_t)memory;
}

uint64_t cardlab_cpu_milliseconds(void) {
    const clock_t used = clock();
    return used > 0 ? (uint64_t)used * 1000 / CLOCKS_PER_SEC : 0;
}

static void on_signal(int number, siginfo_t *facts, void *context) {
    const mcontext_t *registers = &((const ucontext_t *)context)->uc_mcontext;
#if defined __x86_64__
    uintptr_t counter = registers->gregs[REG_RIP], stack_pointer = registers->gregs[REG_RSP];
#elif defined __aarch64__
    uintptr_t counter = registers->pc, stack_pointer = registers->sp;
#else
    (void)registers;
    uintptr_t counter = 0, stack_pointer = cardlab_now.stack_pointer;
#endif
    if (number == SIGFPE) crash("division-by-zero", counter, 0);
    bool has_address = number == SIGSEGV && facts->si_code != SI_KERNEL;
    crash_on_access(counter, stack_pointer, has_address ? (uintptr_t)facts->si_addr : UINTPTR_MAX);
}

void cardlab_start_system(void) {
    struct rlimit limit;
    bool is_smaller = getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < LARGEST_STACK;
    cardlab_stack.high = (uintptr_t)environ;
    cardlab_stack.low = cardlab_stack.high - (is_smaller ? limit.rlim_cur : LARGEST_STACK);
    cardlab_image = (struct range){(uintptr_t)__executable_start, (uintptr_t)_end};
    cardlab_globals = (struct range){(uintptr_t)__data_start, (uintptr_t)_end};

    /* The handler needs a stack of its own, since the crash may be that the usual one is full. */
    const size_t size = 256 << 10;
    stack_t spare_stack = {.ss_sp = (void *)cardlab_map(0, size), .ss_size = size};
    sigaltstack(&spare_stack, NULL);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    for (size_t i = 0; i < sizeof crashes / sizeof crashes[0]; i++) {
        sigaction(crashes[i], &action, NULL);
    }
    signal(SIGABRT, on_abort);
}

#endif
