/* Another version of a library may draw other pixels, so a golden notes the ones that made it. */
#include "capture/preload/common/preload.h"

#include <stdio.h>
#include <string.h>

#define MESA "Mesa "

static void report(const char *library, const char *version, size_t length)
{
    if (!gn_link()) return;
    GnLink *link = gn_link_take();
    snprintf(link->text, sizeof link->text, "%s %.*s", library, (int)length, version);
    gn_link_ask(GN_LINK_VERSION);
    gn_link_release();
}

void gn_versions_report_mesa(const char *description)
{
    const char *name = strstr(description, MESA), *version = name ? name + strlen(MESA) : NULL;
    if (version) report("Mesa", version, strspn(version, "0123456789."));
}

/* Each generation tells it in its own way, and an older one may stand on a newer. */
void gn_versions_report_sdl(void)
{
    static bool said;
    if (said) return;
    said = true;
    const uint8_t *(*ask_first)(void) = gn_find_loaded("SDL_Linked_Version");
    void *ask = gn_find_loaded("SDL_GetVersion");
    uint8_t parts[3];
    if (ask_first) {
        memcpy(parts, ask_first(), sizeof parts);
    } else if (ask && gn_find_loaded("SDL_RenderCopy")) {
        ((void (*)(uint8_t *))ask)(parts);
    } else if (ask) {
        int number = ((int (*)(void))ask)();
        for (size_t i = 3; i-- > 0; number /= 1000) parts[i] = (uint8_t)(number % 1000);
    } else {
        return;
    }
    char text[16];
    report("SDL", text,
           (size_t)snprintf(text, sizeof text, "%d.%d.%d", parts[0], parts[1], parts[2]));
}
