/* The seam. A game reaches the world through gn_syscall alone; whoever answers it is the host.
 * The numbers are moonshot's own (docs/moonshot.md). */
#ifndef GNISTA_SYSCALL_H
#define GNISTA_SYSCALL_H

#include "base.h"

GN_BEGIN_C

#define GN_TICKS_PER_SECOND 100

/* X(constant, name, number, the minor release that brought it) */
#define GN_CALLS(X)                        \
    X(EXIT, "exit", 0, 2)                  \
    X(PRINT, "print", 1, 2)                \
    X(WIN_INFO, "win_info", 2, 2)          \
    X(FILL, "fill", 3, 2)                  \
    X(KEY_POLL, "key_poll", 4, 2)          \
    X(BLIT, "blit", 5, 2)                  \
    X(ALLOC, "alloc", 6, 2)                \
    X(TICKS, "ticks", 7, 2)                \
    X(READFILE, "readfile", 8, 2)          \
    X(PRESENT, "present", 9, 2)            \
    X(WIN_MAX, "win_max", 10, 2)           \
    X(MOUSE_POLL, "mouse_poll", 11, 3)     \
    X(GLYPH, "glyph", 12, 3)               \
    X(DEALLOC, "dealloc", 13, 4)           \
    X(SOUND, "sound", 14, 4)               \
    X(WRITEFILE, "writefile", 15, 4)       \
    X(SLEEP, "sleep", 16, 4)               \
    X(ARGC, "argc", 17, 4)                 \
    X(ARGV, "argv", 18, 4)                 \
    X(LISTDIR, "listdir", 19, 5)           \
    X(SPAWN, "spawn", 20, 5)               \
    X(PROTECT, "protect", 21, 5)           \
    X(EDIT, "edit", 22, 5)                 \
    X(OPEN, "open", 23, 6)                 \
    X(READ, "read", 24, 6)                 \
    X(WRITE, "write", 25, 6)               \
    X(CLOSE, "close", 26, 6)               \
    X(EXIT_CLOSE, "exit_close", 27, 6)     \
    X(SHELL, "shell", 28, 6)               \
    X(WAIT, "wait", 29, 6)                 \
    X(REMOVE, "remove", 30, 6)             \
    X(SOUND_FORMAT, "sound_format", 31, 6) \
    X(CLOSE_KEY, "close_key", 32, 6)       \
    X(CLOCK, "clock", 33, 6)               \
    X(INFO, "info", 34, 6)                 \
    X(KILL, "kill", 35, 6)                 \
    X(POINTER, "pointer", 36, 6)           \
    X(WHEEL, "wheel", 37, 6)               \
    X(READFILE_OWNED, "readfile_owned", 38, 7)

/* As the third argument of `print`, which moonshot ignores, this tells the harness that the text is
 * a script's run-time error. It spells "gn:error". */
#define GN_PRINT_FAILURE_MARK INT64_C(0x726F7272653A6E67)

#define GN_CALL_ENUM(constant, name, number, since) GN_CALL_##constant = (number),
typedef enum GnCall { GN_CALLS(GN_CALL_ENUM) GN_CALL_LIMIT } GnCall;
#undef GN_CALL_ENUM

/* The game's entry point. What it returns is its exit code. */
int gn_main(void);

/* Makes one system call. Pointers pass as integers. A call that the host lacks returns -1. */
int64_t gn_syscall(int64_t number, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e);

GN_END_C

#endif
