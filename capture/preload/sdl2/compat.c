/* sdl2-compat is an SDL2 that is built on SDL 3. It cannot pass a text event on to that, and loses
 * a wheel's steps, so these two are pushed to SDL 3 itself, in its own form. */
#include "capture/preload/sdl2/sdl2.h"

#include <dlfcn.h>
#include <search.h>

/* The two kinds have the same numbers in both versions. */
typedef union Event3 {
    struct {
        Uint32 type, reserved;
        Uint64 timestamp;
        Uint32 window;
        const char *text;
    } text;
    struct {
        Uint32 type, reserved;
        Uint64 timestamp;
        Uint32 window, mouse;
        float x, y;
        Uint32 direction;
        float mouse_x, mouse_y;
        Sint32 whole_x, whole_y;
    } wheel;
    Uint8 room[128];
} Event3;

static int compare_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* The event only points to its text, so each character that is typed is kept, once. */
static const char *keep(const char *text)
{
    static void *kept;
    char **found = tfind(text, &kept, compare_texts);
    char *copy = found ? NULL : strdup(text);
    if (copy) found = tsearch(copy, &kept, compare_texts);
    return found ? *found : "";
}

bool gn_compat_push(const SDL_Event *event)
{
    if (event->type != SDL_TEXTINPUT && event->type != SDL_MOUSEWHEEL) return false;
    void *sdl3 = dlopen("libSDL3.so.0", RTLD_LAZY | RTLD_NOLOAD);
    bool (*push)(Event3 *) = sdl3 ? (bool (*)(Event3 *))gn_find_in(sdl3, "SDL_PushEvent") : NULL;
    if (!push) return false;

    Event3 native = {.room = {0}};
    native.text.type = event->type;
    native.text.window = gn_video_window_id();
    if (event->type == SDL_TEXTINPUT) {
        native.text.text = keep(event->text.text);
    } else {
        int x, y;
        SDL_GetMouseState(&x, &y);
        native.wheel.y = event->wheel.preciseY;
        native.wheel.whole_y = event->wheel.y;
        native.wheel.mouse_x = (float)x;
        native.wheel.mouse_y = (float)y;
    }
    push(&native);
    dlclose(sdl3);
    return true;
}
