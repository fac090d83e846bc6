/* The tear rule. Each partial frame is compared with the whole frame before it, and the pixels that
 * differ become suspects. The whole frame after it must have every one of them. */
#include "capture/rules/rules_internal.h"

#include <inttypes.h>
#include <string.h>

#include "support/process.h"

/* A resize leaves no picture to keep whole, in its own frame or in the one that repairs it. */
#define FRAMES_SPOILT_BY_RESIZE 2
/* A pixel that is suspected twice has shown a colour that did not last, so more add nothing. */
#define SUSPECTS_A_PIXEL 2

typedef struct Suspect {
    int32_t x, y, part;
    uint32_t color;
} Suspect;

typedef struct Tear {
    GnSession *session;
    GnObserver observer;
    int64_t first_judged; /* The first frame whose partial frames count. */
    uint32_t *before;     /* The last whole frame, once something has been drawn over it. */
    uint32_t *latest;     /* The last partial frame. */
    GnRect drawn;         /* Around all that was drawn since the later of those. */
    GN_LIST(Suspect) suspects;
} Tear;

static size_t window_pixels(const GnMachine *machine)
{
    return (size_t)machine->size.width * (size_t)machine->size.height;
}

static void see_drawing(void *user, const GnCallArgs *call, GnRect area, GnBytes source,
                        size_t pitch)
{
    (void)source, (void)pitch;
    Tear *tear = user;
    const GnMachine *machine = &tear->session->machine;
    if (call->number == GN_CALL_PRESENT || machine->frame_count < tear->first_judged) return;
    if (!machine->pending)
        memcpy(tear->before, machine->host.window, window_pixels(machine) * sizeof(uint32_t));
    tear->drawn = gn_rect_union(tear->drawn, area);
}

static void see_event(void *user, const GnEvent *event)
{
    Tear *tear = user;
    if (gn_action_wipes(&event->action))
        tear->first_judged = tear->session->machine.frame_count + FRAMES_SPOILT_BY_RESIZE;
}

static void gather_suspects(Tear *tear, int32_t part)
{
    const GnMachine *machine = &tear->session->machine;
    size_t limit = SUSPECTS_A_PIXEL * window_pixels(machine);
    if (part == 1) memcpy(tear->latest, tear->before, window_pixels(machine) * sizeof(uint32_t));
    for (int32_t y = tear->drawn.y; y < tear->drawn.y + tear->drawn.h; y++) {
        for (int32_t x = tear->drawn.x; x < tear->drawn.x + tear->drawn.w; x++) {
            size_t at = (size_t)y * (size_t)machine->size.width + (size_t)x;
            uint32_t color = machine->host.window[at];
            if (color == tear->latest[at]) continue;
            tear->latest[at] = color;
            if (color != tear->before[at] && tear->suspects.count < limit)
                gn_list_push(&tear->suspects, (Suspect){x, y, part, color});
        }
    }
}

static uint32_t pixel_of(const Tear *tear, const uint32_t *pixels, const Suspect *suspect)
{
    return pixels[(size_t)suspect->y * (size_t)tear->session->machine.size.width + suspect->x];
}

static void judge(const Tear *tear, const GnFrame *whole)
{
    const uint32_t *window = tear->session->machine.host.window;
    const Suspect *first = NULL;
    GnRect area = {0};
    size_t count = 0;
    for (size_t i = 0; i < tear->suspects.count; i++) {
        const Suspect *suspect = &tear->suspects.items[i];
        if (first && suspect->part != first->part) break;
        if (suspect->color == pixel_of(tear, window, suspect)) continue;
        if (!first) first = suspect;
        area = gn_rect_union(area, (GnRect){suspect->x, suspect->y, 1, 1});
        count++;
    }
    if (!first) return;

    uint32_t before = pixel_of(tear, tear->before, first), after = pixel_of(tear, window, first);
    GnEnding facts = {.rule = GN_RULE_TEAR,
                      .blame = {whole->number, first->part, whole->tick, area}};
    gn_rule_break(
        tear->session, facts,
        "frame %" PRId64 ".%d shows #%06x at %d,%d, where frame %" PRId64 " has #%06x and frame "
        "%" PRId64 " has #%06x (torn pixels: %zu, within %dx%d at %d,%d)\n"
        "One call paints it and a later one paints over it, as in erase-then-draw or a dirty box "
        "that ignores its neighbours, and a task switch can fall between them. Compose finished "
        "pixels first, and show them in one blit or present.",
        whole->number, first->part, first->color, first->x, first->y, whole->number - 1, before,
        whole->number, after, count, area.w, area.h, area.x, area.y);
}

static void see_frame(void *user, const GnFrame *frame, bool hashed)
{
    (void)hashed;
    Tear *tear = user;
    if (frame->number >= tear->first_judged) {
        if (frame->part > 0)
            gather_suspects(tear, frame->part);
        else
            judge(tear, frame);
    }
    if (frame->part == 0) tear->suspects.count = 0;
    tear->drawn = (GnRect){0};
}

void gn_tear_attach(GnSession *session)
{
    GnSize screen = session->machine.settings.screen;
    size_t bytes = (size_t)screen.width * (size_t)screen.height * sizeof(uint32_t);
    Tear *tear = gn_memory_reserve(sizeof *tear, false);
    *tear = (Tear){.session = session,
                   .observer = {.user = tear,
                                .drawing = see_drawing,
                                .fired = see_event,
                                .captured = see_frame},
                   .first_judged = 1,
                   .before = gn_memory_reserve(bytes, false),
                   .latest = gn_memory_reserve(bytes, false)};
    gn_machine_observe(&session->machine, &tear->observer);
}
