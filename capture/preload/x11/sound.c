/* ALSA's default device is the null one, which takes any amount of sound at once. A mixer that
 * writes for as long as there is room would never rest, and the clock would never move. So each
 * device gets a buffer here, which drains on the machine's clock. */
#include "capture/preload/x11/x11.h"

#include <alsa/asoundlib.h>

#define DEVICE_LIMIT 64
#define REFUSAL_LIMIT 8

typedef struct Device {
    snd_pcm_t *pcm;             /* NULL for a free slot. */
    int64_t dry_time;           /* When all that it was given will have been played. */
    int64_t rate;               /* 0 until it is set up. */
    int64_t size, period;       /* In frames. */
    int64_t asked_at, refusals; /* How often it has been found full, at that one time. */
} Device;

static Device devices[DEVICE_LIMIT];

/* ALSA's functions call each other, and only the program's call counts. */
static _Thread_local int32_t depth;

#define ALSA(name, ...)                               \
    ({                                                \
        depth++;                                      \
        __auto_type answer = REAL(name)(__VA_ARGS__); \
        depth--;                                      \
        answer;                                       \
    })

static Device *slot_of(const snd_pcm_t *pcm)
{
    for (size_t i = 0; i < DEVICE_LIMIT; i++) {
        if (devices[i].pcm == pcm) return &devices[i];
    }
    return NULL;
}

/* NULL if the call is not to be paced. */
static Device *device_of(snd_pcm_t *pcm)
{
    if (depth > 0 || !pcm) return NULL;
    Device *device = slot_of(pcm);
    if (device) return device;
    snd_pcm_hw_params_t *settings;
    snd_pcm_uframes_t size, period;
    unsigned rate = 0;
    if (REAL(snd_pcm_hw_params_malloc)(&settings) != 0) return NULL;
    if (REAL(snd_pcm_hw_params_current)(pcm, settings) == 0)
        REAL(snd_pcm_hw_params_get_rate)(settings, &rate, NULL);
    REAL(snd_pcm_hw_params_free)(settings);
    if (rate == 0 || REAL(snd_pcm_get_params)(pcm, &size, &period) != 0) return NULL;
    device = slot_of(NULL);
    if (device)
        *device = (Device){pcm, .rate = rate, .size = (int64_t)size, .period = (int64_t)period};
    return device;
}

static int64_t duration_of(const Device *device, int64_t frames)
{
    return frames * GN_SECOND / device->rate;
}

static int64_t frames_queued(const Device *device)
{
    int64_t left = device->dry_time - gn_clock_peek();
    return left > 0 ? left * device->rate / GN_SECOND : 0;
}

static int64_t time_until_room(const Device *device, int64_t frames)
{
    int64_t left = device->dry_time - duration_of(device, device->size - frames) - gn_clock_peek();
    return left > 0 ? left : 0;
}

/* What does not fit makes the writer wait. */
static snd_pcm_sframes_t play(snd_pcm_t *pcm, snd_pcm_sframes_t frames)
{
    Device *device = frames > 0 ? device_of(pcm) : NULL;
    if (!device) return frames;
    int64_t now = gn_clock_peek();
    device->dry_time =
        (device->dry_time > now ? device->dry_time : now) + duration_of(device, frames);
    if (time_until_room(device, 0) > 0) gn_clock_sleep(time_until_room(device, 0));
    return frames;
}

/* A loop may do nothing but ask whether there is room. That is a wait, and is made one. */
static bool is_full(Device *device)
{
    int64_t wait = time_until_room(device, device->period);
    device->refusals = wait > 0 && device->asked_at == gn_clock_peek() ? device->refusals + 1 : 0;
    device->asked_at = gn_clock_peek();
    if (device->refusals < REFUSAL_LIMIT) return wait > 0;
    gn_clock_sleep(wait);
    return false;
}

static snd_pcm_sframes_t room_in(snd_pcm_t *pcm, snd_pcm_sframes_t answer)
{
    Device *device = answer >= 0 ? device_of(pcm) : NULL;
    if (!device) return answer;
    int64_t most = is_full(device) ? device->period - 1 : device->size;
    return gn_clamp64(device->size - frames_queued(device), 0, most < answer ? most : answer);
}

static void forget(const snd_pcm_t *pcm)
{
    Device *device = pcm && depth == 0 ? slot_of(pcm) : NULL;
    if (device) device->pcm = NULL;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

snd_pcm_sframes_t snd_pcm_writei(snd_pcm_t *pcm, const void *samples, snd_pcm_uframes_t frames)
{
    return play(pcm, ALSA(snd_pcm_writei, pcm, samples, frames));
}

snd_pcm_sframes_t snd_pcm_writen(snd_pcm_t *pcm, void **channels, snd_pcm_uframes_t frames)
{
    return play(pcm, ALSA(snd_pcm_writen, pcm, channels, frames));
}

snd_pcm_sframes_t snd_pcm_mmap_writei(snd_pcm_t *pcm, const void *samples, snd_pcm_uframes_t frames)
{
    return play(pcm, ALSA(snd_pcm_mmap_writei, pcm, samples, frames));
}

snd_pcm_sframes_t snd_pcm_mmap_commit(snd_pcm_t *pcm, snd_pcm_uframes_t offset,
                                      snd_pcm_uframes_t frames)
{
    return play(pcm, ALSA(snd_pcm_mmap_commit, pcm, offset, frames));
}

snd_pcm_sframes_t snd_pcm_avail(snd_pcm_t *pcm)
{
    return room_in(pcm, ALSA(snd_pcm_avail, pcm));
}

snd_pcm_sframes_t snd_pcm_avail_update(snd_pcm_t *pcm)
{
    return room_in(pcm, ALSA(snd_pcm_avail_update, pcm));
}

int snd_pcm_delay(snd_pcm_t *pcm, snd_pcm_sframes_t *out)
{
    int result = ALSA(snd_pcm_delay, pcm, out);
    const Device *device = result == 0 ? device_of(pcm) : NULL;
    if (device) *out = frames_queued(device);
    return result;
}

int snd_pcm_avail_delay(snd_pcm_t *pcm, snd_pcm_sframes_t *room, snd_pcm_sframes_t *delay)
{
    int result = ALSA(snd_pcm_avail_delay, pcm, room, delay);
    if (result == 0) *room = room_in(pcm, *room);
    return result == 0 ? snd_pcm_delay(pcm, delay) : result;
}

/* The null device's descriptor is always ready, but a program has to ask what that means. */
int snd_pcm_poll_descriptors_revents(snd_pcm_t *pcm, struct pollfd *polled, unsigned count,
                                     unsigned short *out)
{
    int result = ALSA(snd_pcm_poll_descriptors_revents, pcm, polled, count, out);
    Device *device = result == 0 ? device_of(pcm) : NULL;
    if (device && is_full(device)) *out &= (unsigned short)~POLLOUT;
    return result;
}

int snd_pcm_wait(snd_pcm_t *pcm, int milliseconds)
{
    const Device *device = device_of(pcm);
    if (!device) return ALSA(snd_pcm_wait, pcm, milliseconds);
    int64_t wait = time_until_room(device, device->period), limit = milliseconds * GN_MILLISECOND;
    bool times_out = limit >= 0 && wait > limit;
    if (wait > 0) gn_clock_sleep(times_out ? limit : wait);
    return !times_out;
}

/* Both leave the buffer empty, and may come with new settings. */
int snd_pcm_prepare(snd_pcm_t *pcm)
{
    forget(pcm);
    return ALSA(snd_pcm_prepare, pcm);
}

int snd_pcm_close(snd_pcm_t *pcm)
{
    forget(pcm);
    return ALSA(snd_pcm_close, pcm);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
