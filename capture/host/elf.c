/* The ELF host: maps a moonshot executable at its own addresses and lets this processor run it. A
 * seccomp filter turns each of its `syscall` instructions into a signal, and the handler answers
 * from the machine by editing the registers that the program resumes with. */
#include "capture/host/hosts.h"
#include "capture/run/session.h"

#if defined(__x86_64__) && defined(__linux__)

#include <asm/hwcap2.h>
#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <ucontext.h>

#include "capture/host/elf_file.h"
#include "capture/host/fault.h"
#include "gnista/format.h"
#include "support/process.h"

#define SIGNAL_STACK_BYTES 1048576
#define SIGNAL_START SIGUSR1
/* The program's addresses are those of 32 bits with the top one set. */
#define ADDRESS_SPACE_BYTES ((size_t)1 << 31)
/* Its code may also lie in the heap, which the overrun rule moves down as far as this. */
#define LOWEST_CODE_ADDRESS 0x40000000
#define SYSCALL_INSTRUCTION_BYTES 2
#define USE_QEMU "; use --on qemu"

/* The sites of the crashes that have no instruction. */
enum { SITE_HEAP = 1, SITE_VECTORS, SITE_FLAGS };

/* For the signal handler. */
static struct {
    GnSession *session;
    GnExecutable program;
    uint64_t resumed_at;
    uint64_t thread_pointer; /* The host's, or 0 if this system does not let it be changed. */
    bool warned_x87;
} running;

static void protect(GnRegion region)
{
    int rights =
        PROT_READ | (region.writable ? PROT_WRITE : 0) | (region.executable ? PROT_EXEC : 0);
    if (mprotect((void *)region.start, region.end - region.start, rights) != 0)
        gn_session_refuse(running.session, "cannot map the program's memory: %s" USE_QEMU,
                          strerror(errno));
}

static void map_heap(void *user, size_t old_size, size_t size)
{
    GnError err;
    if (!gn_executable_grow_heap(&running.program, size, &err))
        gn_session_crash(user, SITE_HEAP, "%s", err.message);
    GnRegion fresh = running.program.heap;
    fresh.start += old_size;
    protect(fresh);
}

static void protect_heap(void *user, uint64_t address, size_t size, bool sealed)
{
    (void)user;
    protect((GnRegion){address, address + size, .writable = !sealed, .executable = sealed});
}

static bool may_access(void *user, uint64_t address, uint64_t size, bool writing)
{
    (void)user;
    return gn_executable_may_access(&running.program, address, size, writing);
}

static void load(const GnExecutable *program)
{
    void *start = (void *)GN_IMAGE_START;
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    if (mmap(start, ADDRESS_SPACE_BYTES, PROT_NONE, flags, -1, 0) != start)
        gn_session_refuse(running.session,
                          "cannot reserve the addresses from 0x80000000 on, as happens under "
                          "AddressSanitizer or a limit on address space" USE_QEMU);
    size_t image_bytes = program->stack.end - GN_IMAGE_START;
    protect((GnRegion){GN_IMAGE_START, program->stack.end, .writable = true});
    gn_executable_load(program, start);
    mprotect(start, image_bytes, PROT_NONE);
    madvise((void *)program->heap.start, ADDRESS_SPACE_BYTES - image_bytes, MADV_HUGEPAGE);

    GnRegion segment;
    for (size_t i = 0; i < program->header_count; i++) {
        if (gn_executable_segment(program, i, &segment)) protect(segment);
    }
    protect(program->stack);
}

static void start_program(mcontext_t *state)
{
    for (int i = REG_R8; i <= REG_RCX; i++) state->gregs[i] = (greg_t)GN_JUNK;
    state->gregs[REG_RSP] = (greg_t)running.program.stack.end;
    state->gregs[REG_RIP] = (greg_t)running.program.entry;
    state->gregs[REG_EFL] = GN_ENTRY_FLAGS;
    memset(state->fpregs->_st, 0, sizeof state->fpregs->_st);
    for (size_t i = 0; i < sizeof state->fpregs->_xmm; i += 8)
        gn_store64((uint8_t *)state->fpregs->_xmm + i, GN_JUNK);
}

/* SSE cannot be switched off for one process, but its registers show whether it was used. */
static void check_vector_registers(const mcontext_t *state)
{
    const struct _libc_fpstate *unit = state->fpregs;
    for (size_t i = 0; i < sizeof unit->_xmm; i += 8) {
        if (gn_load64((const uint8_t *)unit->_xmm + i) == GN_JUNK) continue;
        gn_session_crash(running.session, SITE_VECTORS,
                         "the program used SSE or AVX (xmm%zu) on its way from 0x%zx to 0x%zx, "
                         "which is an invalid opcode on moonshot; --on qemu finds the instruction",
                         i / sizeof *unit->_xmm, (size_t)running.resumed_at,
                         (size_t)state->gregs[REG_RIP]);
    }
    for (size_t i = 0; i < GN_COUNT(unit->_st) && !running.warned_x87; i++) {
        running.warned_x87 = gn_load64(unit->_st[i].significand) != 0;
        if (running.warned_x87)
            gn_session_warn(running.session, "the program uses x87 or MMX registers, which "
                                             "moonshot does not keep across a task switch");
    }
}

static void answer_call(greg_t *registers)
{
    GnError err;
    if (!gn_executable_check_flags(&running.program, (uint64_t)registers[REG_EFL], &err))
        gn_session_crash(running.session, SITE_FLAGS, "%s", err.message);
    GnCallArgs call = {registers[REG_RAX],
                       {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                        registers[REG_R10], registers[REG_R8]}};
    registers[REG_RAX] = gn_session_call(running.session, &call);
    const int destroyed[] = {REG_RCX, REG_R11, REG_RDI, REG_RSI, REG_RDX, REG_R8, REG_R9, REG_R10};
    for (size_t i = 0; i < GN_COUNT(destroyed); i++) registers[destroyed[i]] = (greg_t)GN_JUNK;
}

static _Noreturn void report_fault(int number, const siginfo_t *info, const greg_t *registers)
{
    GnSession *session = running.session;
    GnFault fault = gn_fault_from_context(info, registers);
    if (number == SIGSYS) { /* int 0x80, for which moonshot has no gate. */
        fault.vector = GN_VECTOR_PROTECTION;
        fault.instruction -= SYSCALL_INSTRUCTION_BYTES;
    }
    if (fault.vector == GN_VECTOR_PAGE && session->explain_fault) {
        char place[48];
        gn_format(place, sizeof place, ", at instruction 0x%zx", (size_t)fault.instruction);
        session->explain_fault(session, fault.address, gn_fault_verb(&fault), place);
    }
    GnError why;
    gn_executable_explain(&running.program, &fault, &why);
    gn_session_crash(session, fault.instruction, "%s", why.message);
}

__attribute__((noinline)) static void take_signal(int number, const siginfo_t *info,
                                                  mcontext_t *state)
{
    if (number == SIGNAL_START) {
        start_program(state);
    } else if (number == SIGSYS && info->si_arch == AUDIT_ARCH_X86_64) {
        check_vector_registers(state);
        answer_call(state->gregs);
    } else {
        report_fault(number, info, state->gregs);
    }
    running.resumed_at = (uint64_t)state->gregs[REG_RIP];
}

/* moonshot sets up no thread-local storage, so the program must not find the host's through fs. */
__attribute__((no_stack_protector)) static void on_signal(int number, siginfo_t *info,
                                                          void *context)
{
    if (running.thread_pointer)
        __asm__ volatile("wrfsbase %0" : : "r"(running.thread_pointer) : "memory");
    take_signal(number, info, &((ucontext_t *)context)->uc_mcontext);
    if (running.thread_pointer) __asm__ volatile("wrfsbase %0" : : "r"(UINT64_C(0)) : "memory");
}

static void catch_signals(void)
{
    if (getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE)
        __asm__ volatile("rdfsbase %0" : "=r"(running.thread_pointer));
    stack_t stack = {.ss_sp = gn_memory_reserve(SIGNAL_STACK_BYTES, false),
                     .ss_size = SIGNAL_STACK_BYTES};
    sigaltstack(&stack, NULL);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    const int signals[] = {SIGNAL_START, SIGSYS, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
    for (size_t i = 0; i < GN_COUNT(signals); i++) sigaction(signals[i], &action, NULL);
    sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
    signal(SIGHUP, SIG_DFL); /* No other handler may run on the program's stack. */
}

static bool trap_program_calls(void)
{
    const uint32_t instruction = offsetof(struct seccomp_data, instruction_pointer);
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, instruction + 4),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, instruction),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, LOWEST_CODE_ADDRESS, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {GN_COUNT(steps), steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

static void play(GnSession *session)
{
    const GnRunSpec *spec = session->spec;
    GnBuffer file = {0};
    GnError err;
    running.session = session;
    if (!gn_elf_file_read(spec->program, spec->plan->settings.release, &file, &running.program,
                          &err))
        gn_session_refuse(session, "%s", err.message);
    load(&running.program);
    if (!trap_program_calls())
        gn_session_refuse(session,
                          "cannot trap the program's system calls with seccomp: %s" USE_QEMU,
                          strerror(errno));
    gn_session_boot(session, (GnBacking){.heap = (uint8_t *)running.program.heap.start,
                                         .map_heap = map_heap,
                                         .protect = protect_heap,
                                         .may_access = may_access});
    catch_signals();
    raise(SIGNAL_START); /* The handler returns into the program. */
}

#else

static void play(GnSession *session)
{
    gn_session_refuse(session,
                      "%s: only x86-64 Linux can run a moonshot executable directly; use --on qemu",
                      session->spec->program);
}

#endif

const GnHost gn_host_elf = {.name = "elf", .traits = &gn_traits_game, .play = play};
