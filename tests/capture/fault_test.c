/* What a signal says of a fault where the trap number is left at 0, as under gVisor. */
#include "capture/host/fault.h"

#include "tests/support/test.h"

#define INSTRUCTION 0x80000010u

static GnFault read_fault(int number, int code, uint64_t address, GnFault reported)
{
    siginfo_t signal = {.si_signo = number, .si_code = code};
    signal.si_addr = (void *)address;
    reported.instruction = INSTRUCTION;
    return gn_fault_from_signal(&signal, reported);
}

TEST(with_no_trap_number_the_signal_gives_the_exception)
{
    const int rows[][3] = {{SIGFPE, FPE_INTDIV, 0},    {SIGFPE, FPE_FLTDIV, 16},
                           {SIGTRAP, TRAP_TRACE, 1},   {SIGTRAP, SI_KERNEL, 3},
                           {SIGILL, ILL_ILLOPN, 6},    {SIGBUS, SI_KERNEL, 12},
                           {SIGSEGV, SI_KERNEL, 13},   {SIGSEGV, SEGV_MAPERR, 14},
                           {SIGSEGV, SEGV_ACCERR, 14}, {SIGBUS, BUS_ADRALN, 17}};
    for (size_t i = 0; i < GN_COUNT(rows); i++)
        assert_int_equal(read_fault(rows[i][0], rows[i][1], 16, (GnFault){0}).vector, rows[i][2]);
}

TEST(an_error_code_that_was_not_filled_in_is_not_taken_for_a_read)
{
    GnFault fault = read_fault(SIGSEGV, SEGV_MAPERR, 16, (GnFault){0});
    assert_string_equal(gn_fault_verb(&fault), "reached for");
    assert_int_equal(fault.address, 16);
    fault = read_fault(SIGSEGV, SEGV_ACCERR, INSTRUCTION, (GnFault){0});
    assert_string_equal(gn_fault_verb(&fault), "jumped to");
    fault = read_fault(SIGSEGV, SEGV_MAPERR, 16, (GnFault){.vector = 14, .error_code = 4});
    assert_string_equal(gn_fault_verb(&fault), "read from");
    fault = read_fault(SIGSEGV, SEGV_MAPERR, 16, (GnFault){.vector = 14, .error_code = 6});
    assert_string_equal(gn_fault_verb(&fault), "wrote to");
}
