/* The start and end of the program's threads. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>

typedef struct Birth {
    void *(*start)(void *);
    void *argument;
    GnThread *thread; /* NULL if it runs free. */
    bool is_outside;
} Birth;

static struct {
    bool is_prepared, program_has_threads;
    pthread_key_t ending;
    _Atomic int32_t free_count;
} self;

static _Thread_local bool is_free;

/* The program's own destructors are part of its turn. The C library calls them in rounds, while any
 * key has a value, so this one waits for a late round. The last is when sanitizers forget a thread.
 */
static void see_end(void *round)
{
    if ((uintptr_t)round < PTHREAD_DESTRUCTOR_ITERATIONS - 1)
        pthread_setspecific(self.ending, (char *)round + 1);
    else if (is_free)
        self.free_count--;
    else
        gn_thread_leave();
}

static void watch_for_end(void)
{
    pthread_setspecific(self.ending, (void *)1);
}

/* The first thread makes the second, so nothing races here. */
static void prepare(void)
{
    if (self.is_prepared) return;
    self.is_prepared = true;
    gn_find_all();
    pthread_key_create(&self.ending, see_end);
    watch_for_end();
}

static void *live(void *data)
{
    Birth birth = *(Birth *)data;
    is_free = !birth.thread;
    if (birth.thread) gn_thread_enter(birth.thread);
    if (birth.is_outside) gn_own_begin();
    free(data);
    watch_for_end();
    return birth.start(birth.argument);
}

static int create(pthread_t *handle, const pthread_attr_t *attributes, Birth plan, bool in_turn)
{
    prepare();
    Birth *birth = malloc(sizeof *birth);
    if (!birth) return EAGAIN;
    plan.thread = in_turn ? gn_thread_add() : NULL;
    *birth = plan;
    self.free_count += !in_turn;
    int error = LIBC(pthread_create)(handle, attributes, live, birth);
    if (error == 0) {
        if (in_turn) gn_thread_name(plan.thread, *handle);
        return 0;
    }
    if (in_turn) gn_thread_drop(plan.thread);
    self.free_count -= !in_turn;
    free(birth);
    return error;
}

bool gn_has_free_threads(void)
{
    return self.free_count > 0;
}

bool gn_program_has_threads(void)
{
    return self.program_has_threads;
}

void gn_thread_spawn(const char *name, void *(*start)(void *), void *argument)
{
    pthread_t handle;
    if (create(&handle, NULL, (Birth){start, argument, NULL, false}, true) != 0)
        gn_give_up("cannot start a thread: ", name);
    pthread_setname_np(handle, name);
    pthread_detach(handle);
}

int pthread_create(pthread_t *restrict handle, const pthread_attr_t *restrict attributes,
                   void *(*start)(void *), void *restrict argument)
{
    static bool said;
    if (!gn_run()) return LIBC(pthread_create)(handle, attributes, start, argument);
    bool is_programs = gn_is_program(GN_CALLER);
    bool in_turn = is_programs && gn_turn_is_held() && !gn_run()->threads_are_free;
    if (is_programs) self.program_has_threads = true;
    if (is_programs && gn_run()->threads_are_free)
        gn_link_warn(&said, "the program runs threads of its own, which can differ from run to "
                            "run under `threads free`");
    int error = create(handle, attributes, (Birth){start, argument, NULL, !is_programs}, in_turn);
    gn_turn_shuffle(GN_CALLER);
    return error;
}

/* Returns whether the thread has had its last turn, or takes none. */
static bool await_end(pthread_t handle, int64_t deadline)
{
    if (!gn_turn_is_held() || pthread_equal(handle, pthread_self())) return true;
    for (GnThread *thread; (thread = gn_thread_by_handle(handle));) {
        if (gn_clock_peek() >= deadline) return false;
        pthread_testcancel();
        gn_wait_list(&(GnWait){GN_WAIT_THREAD, thread, deadline, NULL, gn_thread_number(thread)});
        gn_wait_finish();
    }
    return true;
}

int pthread_join(pthread_t handle, void **result)
{
    await_end(handle, GN_NEVER);
    return LIBC(pthread_join)(handle, result);
}

int pthread_clockjoin_np(pthread_t handle, void **result, clockid_t clock,
                         const struct timespec *time)
{
    struct timespec room;
    /* One that has had its last turn is as good as gone, however slow the system is about it. */
    if (!gn_turn_is_held() || gn_run()->threads_are_free)
        return LIBC(pthread_clockjoin_np)(handle, result, clock, gn_time_real(clock, time, &room));
    if (!await_end(handle, gn_time_deadline(clock, time))) return ETIMEDOUT;
    return LIBC(pthread_join)(handle, result);
}

int pthread_timedjoin_np(pthread_t handle, void **result, const struct timespec *time)
{
    return pthread_clockjoin_np(handle, result, CLOCK_REALTIME, time);
}

int pthread_tryjoin_np(pthread_t handle, void **result)
{
    if (!gn_turn_applies(GN_CALLER) || gn_run()->threads_are_free)
        return LIBC(pthread_tryjoin_np)(handle, result);
    gn_turn_spend(GN_EFFORT_YIELD, GN_CALLER);
    return gn_thread_by_handle(handle) ? EBUSY : LIBC(pthread_join)(handle, result);
}

int pthread_cancel(pthread_t handle)
{
    int error = LIBC(pthread_cancel)(handle);
    GnThread *thread = gn_run() ? gn_thread_by_handle(handle) : NULL;
    if (thread) gn_thread_disturb(thread, 0);
    return error;
}

int sched_yield(void)
{
    gn_turn_spend(GN_EFFORT_YIELD, GN_CALLER);
    return gn_turn_applies(GN_CALLER) && !gn_run()->threads_are_free ? 0 : LIBC(sched_yield)();
}
