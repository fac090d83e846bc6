/* The native host: loads a shared object and calls its gn_main. As on moonshot, the heap is mapped
 * only as far as `alloc` has reached. */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "capture/host/fault.h"
#include "capture/host/hosts.h"
#include "capture/host/route.h"
#include "capture/run/session.h"
#include "support/process.h"

#define SIGNAL_STACK_BYTES 262144

static GnSession *running; /* For the signal handler. */
static bool has_sealed;

/* Widens the range to this system's pages, which may be larger than moonshot's. */
static void set_rights(uint64_t start, uint64_t end, int rights)
{
    start -= start % (uint64_t)getpagesize();
    mprotect((void *)start, end - start, rights);
}

/* Where a page is shared with its neighbours, it keeps the rights that they need too. */
static int heap_rights(bool sealed)
{
    if (getpagesize() > GN_MACHINE_PAGE_BYTES && has_sealed)
        return PROT_READ | PROT_WRITE | PROT_EXEC;
    return PROT_READ | (sealed ? PROT_EXEC : PROT_WRITE);
}

static void map_heap(void *user, size_t old_size, size_t size)
{
    uint64_t heap = (uint64_t)((const GnSession *)user)->machine.heap.base;
    set_rights(heap + old_size, heap + size, heap_rights(false));
}

static void protect(void *user, uint64_t address, size_t size, bool sealed)
{
    (void)user;
    has_sealed |= sealed;
    __builtin___clear_cache((char *)address, (char *)address + size);
    set_rights(address, address + size, heap_rights(sealed));
}

static bool may_access(void *user, uint64_t address, uint64_t size, bool writing)
{
    (void)writing;
    const GnGuestHeap *heap = &((const GnSession *)user)->machine.heap;
    uint64_t page = (uint64_t)getpagesize(), offset = address - (uint64_t)heap->base;
    if (offset <= heap->capacity) return offset + size <= gn_align_up(heap->mark, 4096);
    /* msync does nothing here, but fails on memory that is not mapped. */
    uint64_t length = address % page + (size > 0 ? size : 1);
    return msync((void *)(address - address % page), length, MS_ASYNC) == 0;
}

static void *faulting_instruction(const ucontext_t *context)
{
#if defined(__x86_64__)
    return (void *)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return (void *)context->uc_mcontext.pc;
#else
    (void)context;
    return NULL;
#endif
}

static const char *faulting_verb(const siginfo_t *info, const ucontext_t *context)
{
#if defined(__x86_64__)
    GnFault fault = gn_fault_from_context(info, context->uc_mcontext.gregs);
    return gn_fault_verb(&fault);
#else
    (void)info, (void)context;
    return "reached for";
#endif
}

static void report_crash(int number, siginfo_t *info, void *context)
{
    bool has_address = (number == SIGSEGV || number == SIGBUS) && info->si_code > 0;
    char address[48] = "", place[512] = "";
    if (has_address) snprintf(address, sizeof address, " at address 0x%zx", (size_t)info->si_addr);
    const char *instruction = faulting_instruction(context);
    Dl_info symbol;
    size_t offset = 0;
    if (number != SIGABRT && dladdr(instruction, &symbol)) {
        offset = (size_t)(instruction - (const char *)symbol.dli_fbase);
        snprintf(place, sizeof place, ", in %s+0x%zx", symbol.dli_fname, offset);
    }
    if (has_address && running->explain_fault)
        running->explain_fault(running, (uint64_t)info->si_addr, faulting_verb(info, context),
                               place);
    gn_session_crash(running, offset * NSIG + (size_t)number, "the program crashed: %s (SIG%s)%s%s",
                     sigdescr_np(number), sigabbrev_np(number), address, place);
}

/* A game that uses the C library may leave through its exit(). */
static void report_exit(int code, void *session)
{
    gn_session_call(session, &(GnCallArgs){GN_CALL_EXIT, {code}});
}

static void catch_every_end(GnSession *session)
{
    running = session;
    stack_t stack = {.ss_sp = gn_memory_reserve(SIGNAL_STACK_BYTES, false),
                     .ss_size = SIGNAL_STACK_BYTES};
    sigaltstack(&stack, NULL);
    struct sigaction action = {.sa_sigaction = report_crash,
                               .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < GN_COUNT(signals); i++) sigaction(signals[i], &action, NULL);
    on_exit(report_exit, session);
}

static int64_t answer(void *session, const GnCallArgs *call)
{
    return gn_session_call(session, call);
}

static void *load(GnSession *session)
{
    const char *path = session->spec->program;
    /* dlopen would search the library path for a name with no slash. */
    char *file = gn_heap_format("%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    free(file);
    if (!library) gn_session_refuse(session, "cannot load the game: %s", dlerror());
    return library;
}

static void play(GnSession *session)
{
    /* One page more, of the largest size, is never mapped and stands after a full heap. */
    size_t heap_bytes = gn_settings_heap_bytes(&session->spec->plan->settings) + 65536;
    uint8_t *heap = gn_memory_reserve(heap_bytes, true);
    mprotect(heap, heap_bytes, PROT_NONE);
    if (!session->spec->in_process) catch_every_end(session);

    void *library = load(session);
    int (*entry)(void) = (int (*)(void))dlsym(library, "gn_main");
    void (*attach)(const GnHarness *) = (void (*)(const GnHarness *))dlsym(library, "gn_attach");
    if (!entry)
        gn_session_refuse(session, "%s: this is no game: it does not export `int gn_main(void)`",
                          session->spec->program);

    gn_session_boot(session, (GnBacking){.heap = heap,
                                         .map_heap = map_heap,
                                         .protect = protect,
                                         .may_access = may_access});
    gn_syscall_route(answer, session);
    if (attach) attach(&session->harness);
    report_exit(entry(), session);
}

const GnHost gn_host_native = {.name = "native",
                               .traits = &gn_traits_game,
                               .play = play,
                               .sees_declared = true,
                               .can_share_process = true};
