/* <threads.h>. Within the C library these go straight to its own pthread functions, on the same
 * objects; here they go to ours. Each first asks who calls, which the functions behind cannot. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <threads.h>

/* Makes the call as whoever called the function around it. */
#define AS_CALLER(call)                              \
    ({                                               \
        bool is_outside = !gn_is_program(GN_CALLER); \
        if (is_outside) gn_own_begin();              \
        int error = (call);                          \
        if (is_outside) gn_own_end();                \
        result_of(error);                            \
    })

static int result_of(int error)
{
    switch (error) {
    case 0: return thrd_success;
    case EBUSY: return thrd_busy;
    case ETIMEDOUT: return thrd_timedout;
    case ENOMEM: return thrd_nomem;
    default: return thrd_error;
    }
}

typedef struct Start {
    thrd_start_t function;
    void *argument;
} Start;

static void *run(void *data)
{
    Start start = *(Start *)data;
    free(data);
    return (void *)(intptr_t)start.function(start.argument);
}

int thrd_create(thrd_t *thread, thrd_start_t function, void *argument)
{
    Start *start = malloc(sizeof *start);
    if (!start) return thrd_nomem;
    *start = (Start){function, argument};
    int result = AS_CALLER(pthread_create(thread, NULL, run, start));
    if (result != thrd_success) free(start);
    return result;
}

int thrd_join(thrd_t thread, int *code)
{
    void *value = NULL;
    int error = pthread_join(thread, &value);
    if (code) *code = (int)(intptr_t)value;
    return result_of(error);
}

void thrd_yield(void)
{
    AS_CALLER(sched_yield());
}

void call_once(once_flag *flag, void (*set_up)(void))
{
    AS_CALLER(pthread_once((pthread_once_t *)flag, set_up));
}

int mtx_lock(mtx_t *mutex)
{
    return AS_CALLER(pthread_mutex_lock((pthread_mutex_t *)mutex));
}

int mtx_timedlock(mtx_t *restrict mutex, const struct timespec *restrict time)
{
    return AS_CALLER(pthread_mutex_timedlock((pthread_mutex_t *)mutex, time));
}

int mtx_trylock(mtx_t *mutex)
{
    return AS_CALLER(pthread_mutex_trylock((pthread_mutex_t *)mutex));
}

int mtx_unlock(mtx_t *mutex)
{
    return AS_CALLER(pthread_mutex_unlock((pthread_mutex_t *)mutex));
}

int cnd_wait(cnd_t *condition, mtx_t *mutex)
{
    return AS_CALLER(pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex));
}

int cnd_timedwait(cnd_t *restrict condition, mtx_t *restrict mutex,
                  const struct timespec *restrict time)
{
    return AS_CALLER(
        pthread_cond_timedwait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex, time));
}

int cnd_signal(cnd_t *condition)
{
    return AS_CALLER(pthread_cond_signal((pthread_cond_t *)condition));
}

int cnd_broadcast(cnd_t *condition)
{
    return AS_CALLER(pthread_cond_broadcast((pthread_cond_t *)condition));
}
