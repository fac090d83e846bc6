/* Signals that the program sends itself, and its waits for them. A thread raises a signal on itself
 * when its turn comes, so that the handler runs in turn as well. */
#include "capture/preload/common/internal.h"

#include <errno.h>

static const struct timespec no_time = {0};

bool gn_signal_raise(int signal, bool for_process)
{
    sigset_t blocked;
    struct sigaction action;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    sigaction(signal, NULL, &action);
    siginfo_t info = gn_alarms_describe(signal);
    bool is_blocked = sigismember(&blocked, signal);
    if (is_blocked && for_process) {
        LIBC(syscall)(SYS_rt_sigqueueinfo, gn_process_real_id(), signal, &info);
        gn_wake_kind(GN_WAIT_SIGNAL);
    } else {
        LIBC(syscall)(SYS_rt_tgsigqueueinfo, gn_process_real_id(), gettid(), signal, &info);
    }
    return !is_blocked && action.sa_handler != SIG_IGN && action.sa_handler != SIG_DFL;
}

int pthread_kill(pthread_t handle, int signal)
{
    bool in_turn = gn_turn_applies(GN_CALLER) && signal > 0 && signal < NSIG &&
                   !pthread_equal(handle, pthread_self());
    GnThread *thread = in_turn ? gn_thread_by_handle(handle) : NULL;
    if (!thread) return LIBC(pthread_kill)(handle, signal);
    gn_thread_disturb(thread, signal);
    return 0;
}

int kill(pid_t process, int signal)
{
    process = gn_process_translate(process);
    if (!gn_turn_applies(GN_CALLER) || process != gn_process_real_id() || signal <= 0 ||
        signal >= NSIG || gn_turn_is_alone())
        return LIBC(kill)(process, signal);
    gn_signal_raise(signal, true);
    return 0;
}

typedef struct SignalWait {
    pthread_t thread;
    const sigset_t *set; /* The mask to wait under, or if `takes` the signals to take. */
    bool takes;
    siginfo_t *info;
    int result; /* The signal taken, or any positive number once a handler has run. */
} SignalWait;

static bool try_signal(void *data)
{
    SignalWait *wait = data;
    /* Only the thread itself can look for its signals. */
    if (wait->result > 0 || !pthread_equal(wait->thread, pthread_self())) return wait->result > 0;
    wait->result = wait->takes ? LIBC(sigtimedwait)(wait->set, wait->info, &no_time)
                               : LIBC(ppoll)(NULL, 0, &no_time, wait->set) < 0;
    return wait->result > 0;
}

/* With no timer and no other thread, the signal can only come from another process. */
static bool takes_turns(const void *caller)
{
    return gn_turn_applies(caller) && (!gn_turn_is_alone() || gn_alarms_next() != GN_NEVER);
}

static int await_signal(SignalWait asked, int64_t deadline)
{
    asked.thread = pthread_self();
    GnWait wait = {GN_WAIT_SIGNAL, &asked, deadline, try_signal, 0};
    GnOutcome outcome = gn_wait_until(&wait, try_signal);
    if (outcome == GN_WOKEN && asked.takes) return asked.result;
    errno = outcome == GN_TIMED_OUT ? EAGAIN : EINTR;
    return -1;
}

int sigsuspend(const sigset_t *mask)
{
    if (!takes_turns(GN_CALLER)) return LIBC(sigsuspend)(mask);
    return await_signal((SignalWait){.set = mask}, GN_NEVER);
}

int pause(void)
{
    return takes_turns(GN_CALLER) ? await_signal((SignalWait){0}, GN_NEVER) : LIBC(pause)();
}

static int take_signal(const sigset_t *set, siginfo_t *info, const struct timespec *time,
                       const void *caller)
{
    if (time ? !gn_turn_applies(caller) : !takes_turns(caller))
        return LIBC(sigtimedwait)(set, info, time);
    return await_signal((SignalWait){.set = set, .takes = true, .info = info},
                        gn_clock_after(gn_time_span(time)));
}

int sigtimedwait(const sigset_t *restrict set, siginfo_t *restrict info,
                 const struct timespec *restrict time)
{
    return take_signal(set, info, time, GN_CALLER);
}

int sigwaitinfo(const sigset_t *restrict set, siginfo_t *restrict info)
{
    return take_signal(set, info, NULL, GN_CALLER);
}

int sigwait(const sigset_t *restrict set, int *restrict signal)
{
    int result;
    do result = take_signal(set, NULL, NULL, GN_CALLER);
    while (result < 0 && errno == EINTR);
    if (result < 0) return errno;
    *signal = result;
    return 0;
}
