#include "capture/preload/common/roster.h"

#include <string.h>

#include "capture/preload/common/internal.h"

#define BUCKET_COUNT 509
#define TEXT(number) #number
#define TEXT_OF(macro) TEXT(macro)

static struct {
    pthread_mutex_t lock; /* Recursive, since a signal handler may post a semaphore. */
    uint64_t last_ticket;
    int32_t last_number;
    _Atomic int32_t count;
    size_t slots_used;
    /* How many wait for objects, by their address, so that most unlocks need not search. */
    _Atomic int32_t waiting[BUCKET_COUNT];
    GnThread threads[GN_LINK_THREAD_LIMIT];
} self;

static GnThread *end(void)
{
    return self.threads + self.slots_used;
}

static void lock(void)
{
    LIBC(pthread_mutex_lock)(&self.lock);
}

static void unlock(void)
{
    LIBC(pthread_mutex_unlock)(&self.lock);
}

static _Atomic int32_t *waiting_for(const void *object)
{
    return &self.waiting[(uintptr_t)object % BUCKET_COUNT];
}

void gn_roster_clear(void)
{
    memset(&self, 0, (size_t)((char *)end() - (char *)&self));
    self.lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
}

void gn_roster_show(const GnThread *thread)
{
    GnLink *link = gn_link();
    if (!link) return;
    link->threads[thread - self.threads] = thread->shown;
    if (thread->state == GN_THREAD_RUNNING)
        link->running = thread->shown.number;
    else if (link->running == thread->shown.number)
        link->running = 0;
}

void gn_turns_publish(void)
{
    /* An earlier program in this process may have left its own. */
    for (GnLinkThread *old = gn_link()->threads; old < gn_link()->threads + GN_LINK_THREAD_LIMIT;
         old++)
        old->number = 0;
    for (GnThread *thread = self.threads; thread < end(); thread++) gn_roster_show(thread);
}

static void set_state(GnThread *thread, GnThreadState state)
{
    if (thread->state == GN_THREAD_WAITING) --*waiting_for(thread->wait.object);
    bool waits = state == GN_THREAD_WAITING;
    if (waits) ++*waiting_for(thread->wait.object);
    thread->state = state;
    thread->ticket = ++self.last_ticket;
    thread->shown.waits_for = waits ? thread->wait.kind : GN_WAIT_NOTHING;
    thread->shown.awaited = waits ? thread->wait.awaited : 0;
    gn_roster_show(thread);
}

static void end_wait(GnThread *thread, GnOutcome outcome)
{
    if (thread->state != GN_THREAD_WAITING) return;
    thread->outcome = outcome;
    set_state(thread, GN_THREAD_READY);
}

void gn_roster_list(GnThread *thread, const GnWait *wait)
{
    lock();
    thread->wait = *wait;
    set_state(thread, GN_THREAD_WAITING);
    unlock();
}

void gn_roster_unlist(GnThread *thread)
{
    lock();
    set_state(thread, GN_THREAD_RUNNING);
    unlock();
}

void gn_roster_queue(GnThread *thread)
{
    lock();
    set_state(thread, GN_THREAD_READY);
    unlock();
}

GnThread *gn_thread_add(void)
{
    if (self.count == GN_LINK_THREAD_LIMIT)
        gn_link_refuse("has more than " TEXT_OF(GN_LINK_THREAD_LIMIT) " threads at once; add "
                                                                      "`threads free`");
    lock();
    GnThread *thread = self.threads;
    while (thread->state != GN_THREAD_ABSENT) thread++;
    if (thread == end()) self.slots_used++;
    *thread = (GnThread){.shown.number = ++self.last_number};
    self.count++;
    set_state(thread, GN_THREAD_READY);
    unlock();
    return thread;
}

void gn_thread_name(GnThread *thread, pthread_t handle)
{
    thread->handle = handle;
}

void gn_thread_drop(GnThread *thread)
{
    lock();
    self.count--;
    set_state(thread, GN_THREAD_ABSENT);
    thread->shown = (GnLinkThread){0};
    gn_roster_show(thread);
    unlock();
}

bool gn_turn_is_alone(void)
{
    return self.count == 1;
}

GnThread *gn_thread_by_handle(pthread_t handle)
{
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        if (thread->state != GN_THREAD_ABSENT && pthread_equal(thread->handle, handle))
            return thread;
    }
    return NULL;
}

GnThread *gn_thread_by_id(int32_t id)
{
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        if (id != 0 && thread->shown.id == id) return thread;
    }
    return NULL;
}

int32_t gn_thread_number(const GnThread *thread)
{
    return thread->shown.number;
}

static GnThread *oldest_thread(void)
{
    GnThread *oldest = NULL;
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        if (thread->shown.number && (!oldest || thread->shown.number < oldest->shown.number))
            oldest = thread;
    }
    return oldest;
}

void gn_thread_disturb(GnThread *thread, int signal)
{
    lock();
    GnThread *target = thread ? thread : oldest_thread();
    if (target && signal) target->signals[!thread] |= UINT64_C(1) << (signal - 1);
    if (target) end_wait(target, GN_WOKEN);
    unlock();
}

static GnThread *longest_waiting_for(const void *object)
{
    GnThread *first = NULL;
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        if (thread->state == GN_THREAD_WAITING && thread->wait.object == object &&
            (!first || thread->ticket < first->ticket))
            first = thread;
    }
    return first;
}

int gn_wake(const void *object, int limit)
{
    if (*waiting_for(object) == 0) return 0;
    int count = 0;
    lock();
    for (GnThread *thread; count < limit && (thread = longest_waiting_for(object)); count++)
        end_wait(thread, GN_WOKEN);
    unlock();
    return count;
}

void gn_wake_kind(GnWaitKind kind)
{
    lock();
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        if (thread->wait.kind == kind) end_wait(thread, GN_WOKEN);
    }
    unlock();
}

static GnThread *most_overdue(int64_t now)
{
    GnThread *first = NULL;
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        int64_t deadline = thread->wait.deadline;
        if (thread->state != GN_THREAD_WAITING || deadline > now) continue;
        if (!first || deadline < first->wait.deadline ||
            (deadline == first->wait.deadline && thread->ticket < first->ticket))
            first = thread;
    }
    return first;
}

bool gn_roster_refresh(void)
{
    bool any = false;
    lock();
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        const GnWait *wait = &thread->wait;
        if (thread->state == GN_THREAD_WAITING && wait->is_over && wait->is_over(wait->object))
            end_wait(thread, GN_WOKEN);
    }
    for (GnThread *thread; (thread = most_overdue(gn_clock_peek()));)
        end_wait(thread, GN_TIMED_OUT);
    for (GnThread *thread = self.threads; thread < end(); thread++)
        any |= thread->state == GN_THREAD_READY;
    unlock();
    return any;
}

GnThread *gn_roster_take_next(uint64_t *lot)
{
    GnThread *next = NULL;
    uint64_t lowest = UINT64_MAX;
    lock();
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        if (thread->state != GN_THREAD_READY) continue;
        uint64_t rank = lot ? gn_chance_next(lot) : thread->ticket;
        if (rank > lowest) continue;
        lowest = rank;
        next = thread;
    }
    if (next) set_state(next, GN_THREAD_RUNNING);
    unlock();
    return next;
}

GnStandstill gn_roster_standstill(void)
{
    GnStandstill all = {.deadline = GN_NEVER};
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        if (thread->state != GN_THREAD_WAITING) continue;
        GnWaitKind kind = thread->wait.kind;
        if (thread->wait.deadline < all.deadline) all.deadline = thread->wait.deadline;
        all.on_descriptor |= kind == GN_WAIT_DESCRIPTOR || kind == GN_WAIT_CHILD;
        all.on_callback |= kind == GN_WAIT_CALLBACK;
        all.on_thread |= kind != GN_WAIT_TIME && kind != GN_WAIT_CALLBACK && kind != GN_WAIT_SIGNAL;
    }
    return all;
}

static const GnThread *awaited_by(const GnThread *waiter)
{
    if (waiter->shown.awaited == 0 || waiter->wait.deadline != GN_NEVER) return NULL;
    for (GnThread *thread = self.threads; thread < end(); thread++) {
        if (thread != waiter && thread->shown.number == waiter->shown.awaited) return thread;
    }
    return NULL;
}

bool gn_roster_in_cycle(const GnThread *thread)
{
    const GnThread *other = awaited_by(thread);
    for (int32_t steps = 0; other && other != thread && steps < self.count; steps++)
        other = awaited_by(other);
    return other == thread;
}
