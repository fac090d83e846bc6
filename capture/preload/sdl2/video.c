/* The window, the screen and frames. The machine has one window: the program's newest. As under a
 * tiling window manager, the program asks for a size and takes what it is given. */
#include "capture/preload/sdl2/sdl2.h"

#include <SDL_vulkan.h>

#include "capture/machine/machine.h"

#define REFRESH_RATE 60
#define REQUEST_KEY "gnista"
#define GPU_FLAGS (SDL_WINDOW_OPENGL | SDL_WINDOW_VULKAN | SDL_WINDOW_METAL)
#define FOCUS_FLAGS (SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS)
#define ONLY_2D ", which `sdl` cannot capture; write `app` in its place"

/* What the program has asked for, and believes of a window. It is kept as the window's data. */
typedef struct Request {
    Uint32 fullscreen;
    GnSize size; /* When not fullscreen. */
    GnSize least, most;
} Request;

static struct {
    Uint32 window_id;
    GnSize size; /* What the host last gave. */
} self;

static Request *request_of(SDL_Window *window)
{
    static Request unheard;
    Request *request = window ? REAL(SDL_GetWindowData)(window, REQUEST_KEY) : NULL;
    return request ? request : &unheard;
}

SDL_Window *gn_video_window(void)
{
    bool possible = self.window_id != 0 && REAL(SDL_WasInit)(SDL_INIT_VIDEO);
    return possible ? REAL(SDL_GetWindowFromID)(self.window_id) : NULL;
}

Uint32 gn_video_window_id(void)
{
    return self.window_id;
}

static bool is_same(GnSize a, GnSize b)
{
    return a.width == b.width && a.height == b.height;
}

/* The link's pixels stand for the window, of which a program may update a part. */
static void take_size(GnSize size)
{
    if (is_same(size, self.size)) return;
    self.size = size;
    uint32_t *pixels = gn_link()->pixels;
    for (size_t i = 0; i < (size_t)size.width * size.height; i++) pixels[i] = GN_LINK_UNDRAWN;
}

void gn_video_follow(GnSize size)
{
    SDL_Window *window = gn_video_window();
    if (is_same(size, self.size)) return;
    take_size(size);
    if (!window) return;
    REAL(SDL_SetWindowSize)(window, size.width, size.height);
    gn_input_push_window(SDL_WINDOWEVENT_RESIZED, size.width, size.height);
    gn_input_push_window(SDL_WINDOWEVENT_EXPOSED, 0, 0);
}

static GnSize negotiate(const Request *request)
{
    GnLink *link = gn_link_take();
    link->size =
        request->fullscreen == SDL_WINDOW_FULLSCREEN_DESKTOP ? link->screen : request->size;
    gn_link_ask(GN_LINK_RESIZE);
    GnSize size = link->size;
    gn_link_release();
    return size;
}

SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int w, int h, Uint32 flags)
{
    static bool said;
    if (gn_video_window() && !said)
        fprintf(stderr, "gnista: the program has several windows; only the newest is captured\n");
    said |= gn_video_window() != NULL;

    gn_clock_adopt_thread();
    Request request = {flags & SDL_WINDOW_FULLSCREEN_DESKTOP, .size = {gn_max(w, 1), gn_max(h, 1)}};
    take_size(negotiate(&request));
    flags &= ~(Uint32)(GPU_FLAGS | SDL_WINDOW_FULLSCREEN_DESKTOP);
    SDL_Window *window =
        REAL(SDL_CreateWindow)(title, x, y, self.size.width, self.size.height, flags);
    if (!window) return NULL;
    self.window_id = REAL(SDL_GetWindowID)(window);
    Request *kept = malloc(sizeof *kept);
    if (kept) *kept = request;
    REAL(SDL_SetWindowData)(window, REQUEST_KEY, kept);
    if (!is_same(self.size, request.size)) {
        gn_input_push_window(SDL_WINDOWEVENT_SIZE_CHANGED, self.size.width, self.size.height);
        gn_input_push_window(SDL_WINDOWEVENT_RESIZED, self.size.width, self.size.height);
    }
    gn_input_push_window(SDL_WINDOWEVENT_FOCUS_GAINED, 0, 0);
    gn_input_push_window(SDL_WINDOWEVENT_EXPOSED, 0, 0);
    return window;
}

/* SDL numbers windows in order, so the newest that is left has the highest id. */
static void return_to_older_window(void)
{
    Uint32 id = self.window_id;
    SDL_Window *older = NULL;
    while (!older && --id > 0) older = REAL(SDL_GetWindowFromID)(id);
    if (!older) return;
    self.window_id = id;
    GnSize had, size = negotiate(request_of(older));
    REAL(SDL_GetWindowSize)(older, &had.width, &had.height);
    take_size(had.width <= size.width && had.height <= size.height ? had : (GnSize){0});
    gn_video_follow(size);
    gn_input_push_window(SDL_WINDOWEVENT_FOCUS_GAINED, 0, 0);
    gn_input_push_window(SDL_WINDOWEVENT_EXPOSED, 0, 0);
}

void SDL_DestroyWindow(SDL_Window *window)
{
    bool was_captured = window && window == gn_video_window();
    if (window) free(REAL(SDL_SetWindowData)(window, REQUEST_KEY, NULL));
    REAL(SDL_DestroyWindow)(window);
    if (was_captured) return_to_older_window();
}

void SDL_SetWindowSize(SDL_Window *window, int w, int h)
{
    if (w > 0 && h > 0) request_of(window)->size = (GnSize){w, h};
    if (window != gn_video_window() || w <= 0 || h <= 0) {
        REAL(SDL_SetWindowSize)(window, w, h);
        return;
    }
    gn_video_follow(negotiate(request_of(window)));
}

int SDL_SetWindowFullscreen(SDL_Window *window, Uint32 flags)
{
    if (window != gn_video_window()) return 0;
    request_of(window)->fullscreen = flags & SDL_WINDOW_FULLSCREEN_DESKTOP;
    gn_video_follow(negotiate(request_of(window)));
    return 0;
}

/* The limits can be read back, but bind nothing. */
void SDL_SetWindowMinimumSize(SDL_Window *window, int min_w, int min_h)
{
    request_of(window)->least = (GnSize){min_w, min_h};
}

void SDL_SetWindowMaximumSize(SDL_Window *window, int max_w, int max_h)
{
    request_of(window)->most = (GnSize){max_w, max_h};
}

void SDL_GetWindowMinimumSize(SDL_Window *window, int *w, int *h)
{
    if (w) *w = request_of(window)->least.width;
    if (h) *h = request_of(window)->least.height;
}

void SDL_GetWindowMaximumSize(SDL_Window *window, int *w, int *h)
{
    if (w) *w = request_of(window)->most.width;
    if (h) *h = request_of(window)->most.height;
}

Uint32 SDL_GetWindowFlags(SDL_Window *window)
{
    Uint32 flags = REAL(SDL_GetWindowFlags)(window);
    return window && window == gn_video_window()
               ? flags | FOCUS_FLAGS | request_of(window)->fullscreen
               : flags;
}

int SDL_GetDisplayBounds(int displayIndex, SDL_Rect *rect)
{
    const GnLink *link = gn_link_claim();
    int result = REAL(SDL_GetDisplayBounds)(displayIndex, rect);
    if (result == 0 && link) *rect = (SDL_Rect){0, 0, link->screen.width, link->screen.height};
    return result;
}

int SDL_GetDisplayUsableBounds(int displayIndex, SDL_Rect *rect)
{
    return SDL_GetDisplayBounds(displayIndex, rect);
}

int SDL_GetDesktopDisplayMode(int displayIndex, SDL_DisplayMode *mode)
{
    SDL_Rect screen;
    int result = SDL_GetDisplayBounds(displayIndex, &screen);
    if (result == 0 && mode)
        *mode = (SDL_DisplayMode){SDL_PIXELFORMAT_RGB888, screen.w, screen.h, REFRESH_RATE, NULL};
    return result;
}

int SDL_GetCurrentDisplayMode(int displayIndex, SDL_DisplayMode *mode)
{
    return SDL_GetDesktopDisplayMode(displayIndex, mode);
}

int SDL_GetDisplayMode(int displayIndex, int modeIndex, SDL_DisplayMode *mode)
{
    return modeIndex == 0 ? SDL_GetDesktopDisplayMode(displayIndex, mode)
                          : REAL(SDL_GetDisplayMode)(displayIndex, modeIndex, mode);
}

SDL_DisplayMode *SDL_GetClosestDisplayMode(int displayIndex, const SDL_DisplayMode *mode,
                                           SDL_DisplayMode *closest)
{
    SDL_DisplayMode only;
    if (!mode || !closest) return REAL(SDL_GetClosestDisplayMode)(displayIndex, mode, closest);
    if (SDL_GetDesktopDisplayMode(displayIndex, &only) != 0) return NULL;
    if (mode->w > only.w || mode->h > only.h) {
        REAL(SDL_SetError)("Couldn't find display mode match");
        return NULL;
    }
    *closest = only;
    return closest;
}

SDL_Renderer *SDL_CreateRenderer(SDL_Window *window, int index, Uint32 flags)
{
    (void)index, (void)flags;
    return REAL(SDL_CreateRenderer)(window, -1, SDL_RENDERER_SOFTWARE);
}

int SDL_CreateWindowAndRenderer(int width, int height, Uint32 window_flags, SDL_Window **window,
                                SDL_Renderer **renderer)
{
    *window = SDL_CreateWindow(NULL, 0, 0, width, height, window_flags);
    *renderer = *window ? SDL_CreateRenderer(*window, -1, 0) : NULL;
    return *renderer ? 0 : -1;
}

/* SDL would wait for it in real time. */
int SDL_RenderSetVSync(SDL_Renderer *renderer, int vsync)
{
    (void)renderer, (void)vsync;
    return 0;
}

static void copy_area(const SDL_Surface *surface, SDL_Rect wanted, uint32_t *pixels)
{
    GnRect both = {0, 0, gn_min(surface->w, self.size.width), gn_min(surface->h, self.size.height)};
    GnRect area = gn_rect_clip(both, wanted.x, wanted.y, (int64_t)wanted.x + wanted.w,
                               (int64_t)wanted.y + wanted.h);
    if (gn_rect_empty(area)) return;
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        const uint32_t *row =
            (const uint32_t *)((char *)surface->pixels + (size_t)y * surface->pitch);
        memcpy(pixels + (size_t)y * self.size.width + area.x, row + area.x,
               (size_t)area.w * sizeof *row);
    }
}

/* The dummy driver's surfaces have the machine's own pixel format. */
static void present(SDL_Window *window, const SDL_Rect *areas, int count)
{
    if (!window || window != gn_video_window()) return;
    const SDL_Surface *surface = count > 0 ? REAL(SDL_GetWindowSurface)(window) : NULL;
    GnLink *link = gn_link_take();
    for (int i = 0; surface && i < count; i++) copy_area(surface, areas[i], link->pixels);
    link->window_is_fixed = !(REAL(SDL_GetWindowFlags)(window) & SDL_WINDOW_RESIZABLE);
    gn_versions_report_sdl();
    gn_link_ask(GN_LINK_PRESENT);
    gn_link_release();
    gn_input_end_loop();
    gn_callbacks_catch_up();
}

static const SDL_Rect everything = {0, 0, GN_SCREEN_SIDE_LIMIT, GN_SCREEN_SIDE_LIMIT};

void SDL_RenderPresent(SDL_Renderer *renderer)
{
    REAL(SDL_RenderPresent)(renderer);
    present(REAL(SDL_RenderGetWindow)(renderer), &everything, 1);
}

/* After a resize SDL refuses the old surface, and the frame shows that nothing was drawn. */
int SDL_UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *rects, int numrects)
{
    int result = REAL(SDL_UpdateWindowSurfaceRects)(window, rects, numrects);
    present(window, rects, result == 0 ? numrects : 0);
    return result;
}

int SDL_UpdateWindowSurface(SDL_Window *window)
{
    return SDL_UpdateWindowSurfaceRects(window, &everything, 1);
}

int SDL_ShowSimpleMessageBox(Uint32 flags, const char *title, const char *message,
                             SDL_Window *window)
{
    (void)flags, (void)window;
    fprintf(stderr, "%s: %s\n", title ? title : "", message ? message : "");
    return 0;
}

SDL_GLContext SDL_GL_CreateContext(SDL_Window *window)
{
    (void)window;
    gn_link_refuse("draws with OpenGL" ONLY_2D);
}

int SDL_GL_LoadLibrary(const char *path)
{
    (void)path;
    gn_link_refuse("draws with OpenGL" ONLY_2D);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): SDL declares it so. */
SDL_bool SDL_Vulkan_GetInstanceExtensions(SDL_Window *window, unsigned *pCount, const char **pNames)
{
    (void)window, (void)pCount, (void)pNames;
    gn_link_refuse("draws with Vulkan" ONLY_2D);
}
