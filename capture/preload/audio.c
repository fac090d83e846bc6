/* Sound is made and thrown away, at the pace of the machine's clock, since games wait for a tune
 * to end. SDL's own device is opened but never started, so its thread calls nothing. */
#include "capture/preload/preload.h"

/* SDL2's own limit. Ids count from 1, which is the device of SDL_OpenAudio. */
#define DEVICE_LIMIT 16
#define FIRST_DEVICE 1
/* After a long gap or sleep, only this much sound is made up for. */
#define BACKLOG_LIMIT (60 * GN_SECOND)

typedef struct Device {
    SDL_AudioSpec spec;
    Uint8 *buffer; /* NULL unless the device is open. */
    int64_t due;   /* When it takes its next buffer. */
    _Atomic Uint32 queued;
    bool playing;
} Device;

static Device devices[DEVICE_LIMIT + 1];

/* An id that is not open gives a device that never plays. */
static Device *device_of(SDL_AudioDeviceID id)
{
    return &devices[id <= DEVICE_LIMIT ? id : 0];
}

static void take_buffer(SDL_AudioDeviceID id, Device *device)
{
    const SDL_AudioSpec *spec = &device->spec;
    if (!spec->callback) {
        device->queued -= SDL_min(device->queued, spec->size);
        return;
    }
    memset(device->buffer, spec->silence, spec->size);
    REAL(SDL_LockAudioDevice)(id);
    spec->callback(spec->userdata, device->buffer, (int)spec->size);
    REAL(SDL_UnlockAudioDevice)(id);
}

void gn_audio_play(int64_t now)
{
    for (SDL_AudioDeviceID id = FIRST_DEVICE; id <= DEVICE_LIMIT; id++) {
        Device *device = &devices[id];
        if (device->due < now - BACKLOG_LIMIT) device->due = now - BACKLOG_LIMIT;
        while (device->playing && device->due <= now) {
            device->due += device->spec.samples * GN_SECOND / device->spec.freq;
            take_buffer(id, device);
        }
    }
}

bool gn_audio_calls_back(void)
{
    for (size_t i = 0; i < GN_COUNT(devices); i++) {
        if (devices[i].playing && devices[i].spec.callback) return true;
    }
    return false;
}

static void adopt(SDL_AudioDeviceID id, const SDL_AudioSpec *spec)
{
    if (id == 0 || id > DEVICE_LIMIT) return;
    devices[id] = (Device){.spec = *spec, .buffer = malloc(spec->size)};
}

/* With no change allowed, the program gets the format that it asks for, whatever SDL's version. */
SDL_AudioDeviceID SDL_OpenAudioDevice(const char *device, int iscapture,
                                      const SDL_AudioSpec *desired, SDL_AudioSpec *obtained,
                                      int allowed_changes)
{
    (void)allowed_changes;
    SDL_AudioSpec spec = {0};
    SDL_AudioDeviceID id = REAL(SDL_OpenAudioDevice)(device, iscapture, desired, &spec, 0);
    adopt(id, &spec);
    if (obtained) *obtained = spec;
    return id;
}

int SDL_OpenAudio(SDL_AudioSpec *desired, SDL_AudioSpec *obtained)
{
    SDL_AudioSpec spec = {0};
    int result = REAL(SDL_OpenAudio)(desired, &spec);
    if (result != 0) return result;
    adopt(FIRST_DEVICE, &spec);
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

static void forget(Device *device)
{
    free(device->buffer);
    *device = (Device){0};
}

void SDL_CloseAudioDevice(SDL_AudioDeviceID dev)
{
    forget(device_of(dev));
    REAL(SDL_CloseAudioDevice)(dev);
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

int SDL_QueueAudio(SDL_AudioDeviceID dev, const void *data, Uint32 len)
{
    Device *device = device_of(dev);
    if (!device->buffer || device->spec.callback) return REAL(SDL_QueueAudio)(dev, data, len);
    device->queued += len;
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

static void forget_all_if_closed(void)
{
    if (REAL(SDL_WasInit)(SDL_INIT_AUDIO)) return;
    for (size_t i = 0; i < GN_COUNT(devices); i++) forget(&devices[i]);
}

void SDL_QuitSubSystem(Uint32 flags)
{
    REAL(SDL_QuitSubSystem)(flags);
    forget_all_if_closed();
}

void SDL_Quit(void)
{
    REAL(SDL_Quit)();
    forget_all_if_closed();
    gn_clock_remove_timers();
}
