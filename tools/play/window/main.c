/* The window of `gnista play`. It shows pictures, plays sound and passes input on. */
#include <sys/mman.h>
#include <sys/socket.h>

#include "capture/machine/machine.h"
#include "ports/desktop/speaker.h"
#include "tools/play/window/events.h"

enum { SOCKET = 1, MEMORY, WIDTH, HEIGHT, SCREEN_WIDTH, SCREEN_HEIGHT, ARGUMENT_COUNT };

typedef struct Window {
    GnEventSender sender;
    SDL_Window *window;
    const uint32_t *shared;
    SDL_Surface *picture; /* A copy, for when the window is uncovered or resized. */
} Window;

static _Noreturn void fail(const Window *window, const char *why, const char *detail)
{
    GnWindowNews news = {.kind = GN_WINDOW_FAILED};
    snprintf(news.text, sizeof news.text, "%s%s", why, detail);
    gn_events_send(&window->sender, news);
    exit(1);
}

/* SDL cannot wait on a socket, so a thread turns each order into an event. */
static int await_orders(void *user)
{
    const GnEventSender *sender = user;
    GnSpeaker speaker = {0};
    for (;;) {
        GnWindowPacket packet;
        ssize_t size = recv(sender->socket, &packet, sizeof packet, 0);
        if (size == sizeof packet.sound) {
            gn_speaker_play(&speaker, &packet.sound);
            continue;
        }
        GnWindowOrder *order = malloc(sizeof *order);
        if (!order || size != sizeof *order) _Exit(0);
        *order = packet.order;
        SDL_PushEvent(&(SDL_Event){.user = {SDL_USEREVENT, .data1 = order}});
    }
}

static void redraw(const Window *window)
{
    SDL_Surface *surface = SDL_GetWindowSurface(window->window), *picture = window->picture;
    if (!surface) return;
    Uint32 blank = SDL_MapRGB(surface->format, GN_WINDOW_COLOR >> 16, GN_WINDOW_COLOR >> 8 & 0xFF,
                              GN_WINDOW_COLOR & 0xFF);
    if (!picture || picture->w < surface->w || picture->h < surface->h)
        SDL_FillRect(surface, NULL, blank);
    if (picture) SDL_BlitSurface(picture, NULL, surface, NULL);
    SDL_UpdateWindowSurface(window->window);
}

static void obey(Window *window, const GnWindowOrder *order)
{
    int width = order->size.width, height = order->size.height;
    if (!window->picture || window->picture->w != width || window->picture->h != height) {
        SDL_FreeSurface(window->picture);
        window->picture =
            SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
        if (!window->picture) fail(window, "cannot show the picture: ", SDL_GetError());
    }
    memcpy(window->picture->pixels, window->shared, (size_t)width * height * sizeof(uint32_t));
    if (order->fit) SDL_SetWindowSize(window->window, width, height);
    redraw(window);
    if (strcmp(order->title, SDL_GetWindowTitle(window->window)) != 0)
        SDL_SetWindowTitle(window->window, order->title);
    gn_events_send(&window->sender, (GnWindowNews){.kind = GN_WINDOW_READY});
}

static void open_window(Window *window, const int *numbers)
{
    /* Left to itself, SDL would fall back on a driver that shows nothing. */
    if (!SDL_getenv("SDL_VIDEODRIVER")) SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,wayland");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        fail(window,
             "there is no display: set DISPLAY or WAYLAND_DISPLAY, or replay without one "
             "with `gnista run`. SDL2 says: ",
             SDL_GetError());
    /* X11 takes a finished picture as it is, and starts far sooner without OpenGL. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);

    window->window = SDL_CreateWindow("gnista", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                      numbers[WIDTH], numbers[HEIGHT], SDL_WINDOW_RESIZABLE);
    if (!window->window) fail(window, "cannot open a window: ", SDL_GetError());
    SDL_SetWindowMaximumSize(window->window, numbers[SCREEN_WIDTH], numbers[SCREEN_HEIGHT]);
    size_t size = (size_t)numbers[SCREEN_WIDTH] * numbers[SCREEN_HEIGHT] * sizeof(uint32_t);
    window->shared = mmap(NULL, size, PROT_READ, MAP_SHARED, numbers[MEMORY], 0);
    if (window->shared == MAP_FAILED || !SDL_CreateThread(await_orders, "orders", &window->sender))
        fail(window, "cannot open a window: ", "out of memory");
}

int main(int count, char **words)
{
    if (count != ARGUMENT_COUNT) {
        fprintf(stderr, "This is the window of `gnista play`, which starts it by itself.\n");
        return 2;
    }
    int numbers[ARGUMENT_COUNT];
    for (int i = SOCKET; i < ARGUMENT_COUNT; i++) numbers[i] = (int)strtol(words[i], NULL, 10);
    static Window window;
    window.sender.socket = numbers[SOCKET];
    open_window(&window, numbers);
    gn_events_send(&window.sender, (GnWindowNews){.kind = GN_WINDOW_READY});

    for (SDL_Event event; SDL_WaitEvent(&event);) {
        if (event.type == SDL_QUIT) return 0;
        if (event.type == SDL_USEREVENT) {
            obey(&window, event.user.data1);
            free(event.user.data1);
        }
        if (event.type == SDL_WINDOWEVENT) redraw(&window);
        gn_events_translate(&window.sender, &event);
    }
    fail(&window, "the window has failed: ", SDL_GetError());
}
