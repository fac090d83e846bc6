/* The pairs of signal and exception are those of Linux's own trap handlers. */
#include "capture/host/fault.h"

static GnVector vector_of(const siginfo_t *signal)
{
    int code = signal->si_code;
    switch (signal->si_signo) {
    case SIGFPE: return code == FPE_INTDIV || code == FPE_INTOVF ? GN_VECTOR_DIVIDE : GN_VECTOR_X87;
    case SIGILL: return GN_VECTOR_OPCODE;
    case SIGTRAP: return code == TRAP_TRACE ? GN_VECTOR_DEBUG : GN_VECTOR_BREAKPOINT;
    case SIGBUS:
        if (code == BUS_ADRALN) return GN_VECTOR_ALIGNMENT;
        return code == SI_KERNEL ? GN_VECTOR_STACK : GN_VECTOR_PAGE;
    default:
        return code == SEGV_MAPERR || code == SEGV_ACCERR ? GN_VECTOR_PAGE : GN_VECTOR_PROTECTION;
    }
}

GnFault gn_fault_from_signal(const siginfo_t *signal, GnFault reported)
{
    GnFault fault = reported;
    fault.address = (uint64_t)signal->si_addr;
    if (reported.vector != 0) return fault;
    fault.vector = vector_of(signal);
    if (fault.address == fault.instruction)
        fault.error_code = GN_PAGE_FAULT_FETCH;
    else
        fault.is_access_unknown = reported.error_code == 0;
    return fault;
}

#if defined(__x86_64__)
GnFault gn_fault_from_context(const siginfo_t *signal, const greg_t *registers)
{
    return gn_fault_from_signal(signal, (GnFault){.vector = (uint64_t)registers[REG_TRAPNO],
                                                  .error_code = (uint64_t)registers[REG_ERR],
                                                  .instruction = (uint64_t)registers[REG_RIP],
                                                  .stack_pointer = (uint64_t)registers[REG_RSP]});
}
#endif
