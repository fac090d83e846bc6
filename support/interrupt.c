/* The handlers do not restart system calls, so whatever is waiting wakes and sees the flag. */
#include "support/interrupt.h"

#include <signal.h>
#include <time.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
static volatile sig_atomic_t received;

static void remember(int number)
{
    received = number;
}

static void handle_all(void (*handler)(int))
{
    for (size_t i = 0; i < GN_COUNT(signals); i++) {
        struct sigaction old, action = {.sa_handler = handler};
        sigaction(signals[i], NULL, &old);
        if (old.sa_handler != SIG_IGN) sigaction(signals[i], &action, NULL);
    }
}

void gn_interrupt_defer(void)
{
    handle_all(remember);
}

bool gn_interrupted(void)
{
    return received != 0;
}

void gn_interrupt_resume(void)
{
    handle_all(SIG_DFL);
    if (received) raise(received);
}

double gn_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
