/* All that stands between a game and moonshot: the way in, and the system call. */
#include "gnista/syscall.h"

/* The kernel leaves no return address and, before 0.5, only 4 KiB of stack, so the program moves to
 * the one that moonshot.ld lays out. What gn_main returns goes to call 0, exit. */
__asm__(".pushsection .text.start, \"ax\"\n"
        ".globl _start\n"
        "_start:\n"
        "    lea gn_stack_top(%rip), %rsp\n"
        "    xor %ebp, %ebp\n"
        "    call gn_main\n"
        "    movslq %eax, %rdi\n"
        "    xor %eax, %eax\n"
        "    syscall\n"
        "    ud2\n"
        ".popsection");

/* Unlike Linux, moonshot destroys every argument register, used or not. */
int64_t gn_syscall(int64_t number, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e)
{
    register int64_t r10 __asm__("r10") = d;
    register int64_t r8 __asm__("r8") = e;
    __asm__ volatile("syscall"
                     : "+a"(number), "+D"(a), "+S"(b), "+d"(c), "+r"(r10), "+r"(r8)
                     :
                     : "rcx", "r9", "r11", "memory", "cc");
    return number;
}
