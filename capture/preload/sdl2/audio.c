/* Sound is made at the pace of the machine's clock, since games wait for a tune to end, and goes to
 * the host if that wants it. SDL's own device is opened but never started, so its thread calls
 * nothing. Any thread may queue sound, so the link's lock guards the queues. */
#include "capture/preload/sdl2/sdl2.h"

/* SDL2's own limit. Ids count from 1, which is the device of SDL_OpenAudio. */
#define DEVICE_LIMIT 16
#define FIRST_DEVICE 1
/* After a long gap or sleep, only this much sound is made up for. */
#define BACKLOG_LIMIT (60 * GN_SECOND)

typedef struct Device {
    SDL_AudioSpec spec;
    Uint8 *buffer; /* NULL unless the device is open. */
    int64_t due;   /* When it takes its next buffer. */
    Uint8 *queue; /* What waits to be played, if the host wants it: `queued` bytes from `played`. */
    size_t played;
    _Atomic Uint32 queued;
    bool playing, captures;
} Device;

static Device devices[DEVICE_LIMIT + 1];
static GnWorker workers[DEVICE_LIMIT + 1];

/* An id that is not open gives a device that never plays. */
static Device *device_of(SDL_AudioDeviceID id)
{
    return &devices[id <= DEVICE_LIMIT ? id : 0];
}

static void send_buffer(SDL_AudioDeviceID id, int64_t start)
{
    const Device *device = &devices[id];
    const SDL_AudioSpec *spec = &device->spec;
    if (!gn_link()->wants_sound || !device->buffer || device->captures) return;
    GnLinkSound *sound = &gn_link_take()->sound;
    size_t frame_size = spec->size / spec->samples;
    for (size_t sent = 0; sent < spec->size; sent += sound->size) {
        sound->device = (int32_t)id;
        sound->rate = spec->freq;
        sound->channels = spec->channels;
        sound->format = spec->format;
        sound->starts_ns = start + (int64_t)(sent / frame_size) * GN_SECOND / spec->freq;
        sound->size = SDL_min(spec->size - sent, sizeof sound->bytes / frame_size * frame_size);
        memcpy(sound->bytes, device->buffer + sent, sound->size);
        gn_link_ask(GN_LINK_SOUND);
    }
    gn_link_release();
}

static void take_from_queue(Device *device)
{
    gn_link_take();
    Uint32 size = SDL_min(device->queued, device->spec.size);
    if (device->queue) memcpy(device->buffer, device->queue + device->played, size);
    device->played += size;
    device->queued -= size;
    gn_link_release();
}

static void take_from_callback(SDL_AudioDeviceID id, Device *device)
{
    REAL(SDL_LockAudioDevice)(id);
    if (device->playing) /* It may have been paused while this waited for the lock. */
        device->spec.callback(device->spec.userdata, device->buffer, (int)device->spec.size);
    REAL(SDL_UnlockAudioDevice)(id);
}

static void play(GnWorker *worker)
{
    SDL_AudioDeviceID id = (SDL_AudioDeviceID)(worker - workers);
    Device *device = &devices[id];
    int64_t now = gn_clock_peek();
    if (device->due < now - BACKLOG_LIMIT) device->due = now - BACKLOG_LIMIT;
    while (device->playing && device->due <= now) {
        int64_t start = device->due;
        device->due += device->spec.samples * GN_SECOND / device->spec.freq;
        memset(device->buffer, device->spec.silence, device->spec.size);
        if (device->spec.callback)
            take_from_callback(id, device);
        else
            take_from_queue(device);
        send_buffer(id, start);
    }
}

void gn_audio_wake(void)
{
    for (SDL_AudioDeviceID id = FIRST_DEVICE; id <= DEVICE_LIMIT; id++) {
        const Device *device = &devices[id];
        if (!device->playing || device->due > gn_clock_peek()) continue;
        if (device->spec.callback)
            gn_worker_call(&workers[id], "SDLAudio", play);
        else
            play(&workers[id]);
    }
}

int64_t gn_audio_next(void)
{
    int64_t next = GN_NEVER;
    for (SDL_AudioDeviceID id = FIRST_DEVICE; id <= DEVICE_LIMIT; id++) {
        if (devices[id].playing && devices[id].spec.callback && !workers[id].is_busy)
            next = SDL_min(next, devices[id].due);
    }
    return next;
}

static void adopt(SDL_AudioDeviceID id, const SDL_AudioSpec *spec, bool captures)
{
    if (id == 0 || id > DEVICE_LIMIT) return;
    devices[id] = (Device){.spec = *spec, .buffer = malloc(spec->size), .captures = captures};
}

/* With no change allowed, the program gets the format that it asks for, whatever SDL's version. */
SDL_AudioDeviceID SDL_OpenAudioDevice(const char *device, int iscapture,
                                      const SDL_AudioSpec *desired, SDL_AudioSpec *obtained,
                                      int allowed_changes)
{
    (void)allowed_changes;
    SDL_AudioSpec spec = {0};
    gn_own_begin();
    SDL_AudioDeviceID id = REAL(SDL_OpenAudioDevice)(device, iscapture, desired, &spec, 0);
    gn_own_end();
    adopt(id, &spec, iscapture);
    if (obtained) *obtained = spec;
    return id;
}

int SDL_OpenAudio(SDL_AudioSpec *desired, SDL_AudioSpec *obtained)
{
    SDL_AudioSpec spec = {0};
    gn_own_begin();
    int result = REAL(SDL_OpenAudio)(desired, &spec);
    gn_own_end();
    if (result != 0) return result;
    adopt(FIRST_DEVICE, &spec, false);
    *(obtained ? obtained : desired) = spec;
    return 0;
}

void SDL_PauseAudioDevice(SDL_AudioDeviceID dev, int pause_on)
{
    Device *device = device_of(dev);
    if (!device->playing) device->due = gn_clock_peek();
    device->playing = device->buffer && !pause_on;
}

SDL_AudioStatus SDL_GetAudioDeviceStatus(SDL_AudioDeviceID dev)
{
    if (!device_of(dev)->buffer) return SDL_AUDIO_STOPPED;
    return device_of(dev)->playing ? SDL_AUDIO_PLAYING : SDL_AUDIO_PAUSED;
}

/* A callback that is under way gets to finish. */
static void await_callback(SDL_AudioDeviceID id)
{
    if (!device_of(id)->buffer) return;
    REAL(SDL_LockAudioDevice)(id);
    REAL(SDL_UnlockAudioDevice)(id);
}

static void forget(Device *device)
{
    free(device->buffer);
    free(device->queue);
    *device = (Device){0};
}

void SDL_CloseAudioDevice(SDL_AudioDeviceID dev)
{
    device_of(dev)->playing = false;
    await_callback(dev);
    forget(device_of(dev));
    gn_own_begin();
    REAL(SDL_CloseAudioDevice)(dev);
    gn_own_end();
}

void SDL_PauseAudio(int pause_on)
{
    SDL_PauseAudioDevice(FIRST_DEVICE, pause_on);
}

SDL_AudioStatus SDL_GetAudioStatus(void)
{
    return SDL_GetAudioDeviceStatus(FIRST_DEVICE);
}

void SDL_CloseAudio(void)
{
    SDL_CloseAudioDevice(FIRST_DEVICE);
}

static void keep_for_host(Device *device, const void *data, Uint32 size)
{
    if (device->queue) memmove(device->queue, device->queue + device->played, device->queued);
    device->played = 0;
    Uint8 *longer = realloc(device->queue, (size_t)device->queued + size + 1);
    if (!longer) gn_give_up("out of memory", "");
    memcpy(longer + device->queued, data, size);
    device->queue = longer;
}

int SDL_QueueAudio(SDL_AudioDeviceID dev, const void *data, Uint32 len)
{
    Device *device = device_of(dev);
    if (!device->buffer || device->spec.callback) return REAL(SDL_QueueAudio)(dev, data, len);
    if (gn_link_take()->wants_sound) keep_for_host(device, data, len);
    device->queued += len;
    gn_link_release();
    return 0;
}

/* Programs pace themselves by polling this, so it counts as reading the clock. */
Uint32 SDL_GetQueuedAudioSize(SDL_AudioDeviceID dev)
{
    SDL_GetPerformanceCounter();
    return device_of(dev)->queued;
}

void SDL_ClearQueuedAudio(SDL_AudioDeviceID dev)
{
    device_of(dev)->queued = 0;
}

static void before_quitting(void)
{
    for (SDL_AudioDeviceID id = FIRST_DEVICE; id <= DEVICE_LIMIT; id++) await_callback(id);
    gn_own_begin();
}

static void after_quitting(void)
{
    gn_own_end();
    if (REAL(SDL_WasInit)(SDL_INIT_AUDIO)) return;
    for (size_t i = 0; i < GN_COUNT(devices); i++) forget(&devices[i]);
}

void SDL_QuitSubSystem(Uint32 flags)
{
    before_quitting();
    REAL(SDL_QuitSubSystem)(flags);
    after_quitting();
}

void SDL_Quit(void)
{
    before_quitting();
    REAL(SDL_Quit)();
    after_quitting();
    gn_timers_remove_all();
}
