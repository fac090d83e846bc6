#include "capture/host/draw_notes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "support/process.h"

static GnCallSite look_up(const GnLinkDraw *draw)
{
    GnCallSite site = {gn_heap_format("%s", draw->module), draw->offset, NULL, 0};
    char address[32];
    snprintf(address, sizeof address, "%#" PRIx64, draw->offset);
    GnBuffer answer = {0};
    const char *const arguments[] = {"addr2line", "-e", draw->module, address, NULL};
    /* "FILE:LINE", with question marks for what it does not know. */
    char *colon = *draw->module && gn_process_run(".", arguments, &answer) && answer.data
                      ? strrchr(answer.data, ':')
                      : NULL;
    if (colon) site.line = (int32_t)strtol(colon + 1, NULL, 10);
    if (site.line > 0) site.file = gn_heap_format("%.*s", (int)(colon - answer.data), answer.data);
    gn_buffer_free(&answer);
    return site;
}

static const GnCallSite *site_of(GnLinked *linked, const GnLinkDraw *draw)
{
    for (size_t i = 0; i < linked->sites.count; i++) {
        const GnCallSite *site = &linked->sites.items[i];
        if (site->offset == draw->offset && strcmp(site->module, draw->module) == 0) return site;
    }
    gn_list_push(&linked->sites, look_up(draw));
    return &linked->sites.items[linked->sites.count - 1];
}

void gn_draw_notes_report(GnLinked *linked)
{
    const GnHarness *harness = &linked->session->harness;
    const GnLinkDraw *draw = &linked->link->draw;
    if (!harness->note_draw) return;
    const GnCallSite *site = site_of(linked, draw);
    harness->note_draw(harness->user, &(GnDrawNote){draw->call, draw->arguments, site->file,
                                                    site->line, draw->before, draw->after});
}
