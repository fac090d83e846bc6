/* For a scenario's `command`: writes a frame for each quarter of an hour into a folder. */
#include <stdio.h>

#include "clock.h"

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: clock_frames FOLDER\n", stderr);
        return 2;
    }
    for (int32_t minutes = 0; minutes < 180; minutes += 15) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%d.png", argv[1], minutes);
        cairo_surface_t *surface = draw_clock(minutes);
        cairo_status_t status = cairo_surface_write_to_png(surface, path);
        cairo_surface_destroy(surface);
        if (status != CAIRO_STATUS_SUCCESS) {
            fprintf(stderr, "%s: %s\n", path, cairo_status_to_string(status));
            return 1;
        }
    }
    return 0;
}
