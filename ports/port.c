/* The tape is kept as the lines of its scenario. */
#include "ports/port.h"

#include "capture/machine/action_text.h"
#include "core/mem.h"
#include "gnista/format.h"

/* The machine's mouse has no queue, so the game gets this long to see a click if it draws nothing.
 */
#define CLICK_TICKS 5
#define LINE_CAPACITY (sizeof(GnActionText) + 32)

static bool open_files(GnPort *port, GnBytes rest)
{
    while (rest.size > 0) {
        GnBundleEntry entry;
        if (rest.size < sizeof entry) return false;
        memcpy(&entry, rest.data, sizeof entry);
        entry.path[sizeof entry.path - 1] = '\0';
        GnBytes contents = {rest.data + sizeof entry, entry.size};
        if (contents.size > rest.size - sizeof entry ||
            !gn_root_put(&port->root, entry.path, contents))
            return false;
        rest = (GnBytes){contents.data + contents.size, rest.size - sizeof entry - contents.size};
    }
    return true;
}

bool gn_port_open(GnPort *port, GnBytes bundle, GnError *err)
{
    GnBundleHead *head = &port->head;
    if (bundle.size >= sizeof *head) memcpy(head, bundle.data, sizeof *head);
    if (head->edition != GN_PORT_EDITION)
        return gn_fail(err, "the game was built and exported with different releases of gnista");
    head->name[sizeof head->name - 1] = head->title[sizeof head->title - 1] = '\0';
    bool has_window = gn_min(head->window.width, head->window.height) >= 1 &&
                      gn_max(head->window.width, head->window.height) <= GN_SCREEN_SIDE_LIMIT;
    GnBytes files = {bundle.data + sizeof *head, bundle.size - sizeof *head};
    return (has_window && open_files(port, files)) || gn_fail(err, "the game's data is damaged");
}

GnSettings gn_port_settings(const GnPort *port)
{
    GnSettings settings = gn_settings_default();
    settings.window = port->head.window;
    settings.screen.width = gn_max(settings.screen.width, settings.window.width);
    settings.screen.height = gn_max(settings.screen.height, settings.window.height);
    settings.tick_limit = GN_COUNT_LIMIT; /* So a game that waits for a key has not stalled. */
    settings.sound = true;
    return settings;
}

static void pass_input(void *user, int64_t ticks, bool is_gap)
{
    (void)ticks, (void)is_gap;
    GnPort *port = user;
    GnMachine *machine = &port->machine;
    if (port->tape_end == 0 &&
        sizeof port->tape - port->tape_size < GN_PORT_STEP_EVENTS * LINE_CAPACITY)
        port->tape_end = machine->now;
    if (machine->frame_count == port->click_frame && machine->now < port->click_due) return;

    GnAction actions[GN_PORT_STEP_EVENTS];
    int64_t buttons = port->inbox.buttons;
    size_t count = gn_inbox_take(&port->inbox, actions, GN_COUNT(actions));
    for (size_t i = 0; i < count; i++) {
        port->events[i] = (GnEvent){GN_AT_TICK, machine->now, .action = actions[i]};
        gn_machine_schedule(machine, &port->events[i]);
    }
    if (port->inbox.buttons == buttons) return;
    port->click_frame = machine->frame_count;
    port->click_due = machine->now + CLICK_TICKS;
}

static void tape_event(void *user, const GnEvent *event)
{
    GnPort *port = user;
    if (port->tape_end > 0) return;
    port->tape_size += gn_format(port->tape + port->tape_size, LINE_CAPACITY, "at tick %lld %s\n",
                                 (long long)event->at, gn_action_text(&event->action).text);
}

static GnFileKind find_file(void *port, const char *path, GnBytes *contents)
{
    return gn_root_find(&((const GnPort *)port)->root, path, contents);
}

static size_t list_folder(void *port, const char *path, const GnFolderEntry **entries)
{
    return gn_root_list(&((GnPort *)port)->root, path, entries);
}

void gn_port_start(GnPort *port, GnBacking host, GnObserver *observer)
{
    GnSettings settings = gn_port_settings(port);
    host.user = port;
    host.find_file = find_file;
    host.list_folder = list_folder;
    gn_machine_init(&port->machine, &settings, &host);
    port->observer = (GnObserver){.user = port, .advanced = pass_input, .fired = tape_event};
    gn_machine_observe(&port->machine, &port->observer);
    gn_machine_observe(&port->machine, observer); /* Added last, so told first. */
    gn_machine_start(&port->machine);
}
