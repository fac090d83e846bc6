/* The way in: each call is counted, may let time pass, and is then answered. */
#include "capture/machine/machine_internal.h"

#include "core/font8x8.h"
#include "core/mem.h"
#include "gnista/format.h"

#define ZONE_LIMIT_MINUTES 1440

void gn_machine_warn(const GnMachine *machine, const char *message)
{
    if (machine->host.warn) machine->host.warn(machine->host.user, message);
}

void gn_machine_end(GnMachine *machine, GnEnd end)
{
    if (machine->end == GN_END_NONE) machine->end = end;
}

int64_t gn_machine_print(GnMachine *machine, const GnCallArgs *call, int64_t address, int64_t size)
{
    if (size <= 0) return size < 0 && machine->settings.release >= GN_RELEASE_0_7 ? -1 : size;
    const uint8_t *text = gn_machine_reach(machine, call, address, (uint64_t)size, false);
    if (text && machine->host.print)
        machine->host.print(machine->host.user, (GnBytes){text, (size_t)size});
    return text ? size : -1;
}

static int64_t pack(GnSize size)
{
    return (int64_t)size.width * 65536 + size.height;
}

static int64_t answer_exit(GnMachine *machine, int64_t code)
{
    gn_machine_settle(machine);
    machine->has_exited = true;
    machine->exit_code = code;
    machine->end = gn_settings_allow_exit(&machine->settings, code) ? GN_END_EXIT : GN_END_BAD_EXIT;
    if (machine->end == GN_END_BAD_EXIT)
        gn_error_set(&machine->why, "the program exited with code %lld", (long long)code);
    return 0;
}

/* A program that draws without `present` never says where a frame ends. One place that counts as an
 * end is where it reads the clock and finds that it has moved. */
static int64_t answer_ticks(GnMachine *machine)
{
    if (machine->last_ticks_answer >= 0 && machine->last_ticks_answer != machine->now)
        gn_machine_settle(machine);
    return machine->last_ticks_answer = machine->now;
}

static int64_t answer_win_info(GnMachine *machine)
{
    machine->told_size = machine->size;
    if (machine->owes_nudge) machine->told_size.height--;
    machine->owes_nudge = false;
    return pack(machine->told_size);
}

static const uint8_t *glyph_rows(const GnMachine *machine, int64_t character)
{
    static const uint8_t blank[GN_GLYPH_BYTES];
    if (!machine->host.font) return gn_font8x8_glyph((uint32_t)gn_clamp(character, 0, INT32_MAX));
    bool is_known = character >= 0 && character < GN_FONT_BYTES / GN_GLYPH_BYTES;
    return is_known ? machine->host.font + character * GN_GLYPH_BYTES : blank;
}

static int64_t answer_glyph(GnMachine *machine, const GnCallArgs *call)
{
    if (call->args[1] != 0) {
        uint8_t *rows = gn_machine_reach(machine, call, call->args[1], GN_GLYPH_BYTES, true);
        if (!rows) return -1;
        memcpy(rows, glyph_rows(machine, call->args[0]), GN_GLYPH_BYTES);
    }
    return pack((GnSize){8, 8});
}

int64_t gn_machine_unix_seconds(const GnMachine *machine)
{
    return GN_EPOCH_SECONDS + machine->now / GN_TICKS_PER_SECOND;
}

static int64_t answer_clock(GnMachine *machine, int64_t what, int64_t value)
{
    if (what == 0) return gn_machine_unix_seconds(machine);
    if (what == 1) return machine->now * (1000 / GN_TICKS_PER_SECOND);
    if (what == 2) return machine->zone_minutes;
    if (what != 3 || value < -ZONE_LIMIT_MINUTES || value > ZONE_LIMIT_MINUTES) return -1;
    machine->zone_minutes = value;
    return 0;
}

static int64_t answer_wheel(GnMachineInput *input)
{
    int64_t steps = input->wheel_steps;
    input->wheel_steps = 0;
    return steps;
}

static int64_t answer_missing(GnMachine *machine, int64_t number)
{
    if (machine->missing_call_count > GN_MISSING_CALLS_LISTED) return -1;
    for (size_t i = 0; i < machine->missing_call_count; i++) {
        if (machine->missing_calls[i] == number) return -1;
    }
    machine->missing_calls[machine->missing_call_count++] = number;

    char message[128];
    if (machine->missing_call_count > GN_MISSING_CALLS_LISTED)
        gn_format(message, sizeof message, "more calls are missing; only %d are listed",
                  GN_MISSING_CALLS_LISTED);
    else if (gn_call_name(number))
        gn_format(message, sizeof message, "moonshot %s has no call %d (%s); it returns -1",
                  gn_release_facts(machine->settings.release)->name, (int)number,
                  gn_call_name(number));
    else
        gn_format(message, sizeof message, "the simulated machine has no call %lld; it returns -1",
                  (long long)number);
    gn_machine_warn(machine, message);
    return -1;
}

static int64_t answer(GnMachine *machine, const GnCallArgs *call)
{
    int64_t a = call->args[0], b = call->args[1];
    if (!gn_call_exists(call->number, machine->settings.release))
        return answer_missing(machine, call->number);
    switch ((GnCall)call->number) {
    case GN_CALL_EXIT:
    case GN_CALL_EXIT_CLOSE: return answer_exit(machine, a);
    case GN_CALL_PRINT: return gn_machine_print(machine, call, a, b);
    case GN_CALL_WIN_INFO: return answer_win_info(machine);
    case GN_CALL_WIN_MAX: return pack(machine->settings.screen);
    case GN_CALL_FILL: return gn_machine_fill(machine, call);
    case GN_CALL_BLIT: return gn_machine_blit(machine, call);
    case GN_CALL_PRESENT: return gn_machine_present(machine, call);
    case GN_CALL_GLYPH: return answer_glyph(machine, call);
    case GN_CALL_KEY_POLL: return gn_machine_key_poll(machine);
    case GN_CALL_MOUSE_POLL: return gn_machine_mouse_poll(machine);
    case GN_CALL_WHEEL: return answer_wheel(&machine->input);
    case GN_CALL_CLOSE_KEY: machine->input.wants_close_key = a != 0; return 0;
    case GN_CALL_ALLOC: return gn_machine_alloc(machine, a);
    case GN_CALL_PROTECT: return gn_machine_protect(machine, call);
    case GN_CALL_DEALLOC: return a == 0 || gn_guest_heap_free(&machine->heap, (uint64_t)a) ? 0 : -1;
    case GN_CALL_TICKS: return answer_ticks(machine);
    case GN_CALL_CLOCK: return answer_clock(machine, a, b);
    case GN_CALL_SLEEP:
        if (a > 0) gn_machine_wait(machine, a);
        return 0;
    case GN_CALL_ARGC: return 1 + machine->settings.arguments.count;
    case GN_CALL_ARGV: return gn_machine_argv(machine, call);
    case GN_CALL_INFO: return gn_machine_info(machine, call);
    case GN_CALL_SPAWN:
    case GN_CALL_EDIT:
    case GN_CALL_SHELL: return gn_machine_start_program(machine, call);
    case GN_CALL_WAIT: return gn_machine_wait_for_task(a);
    case GN_CALL_KILL: return -1; /* It has started no task. */
    case GN_CALL_POINTER: return a >= 0 && a <= 2 ? 0 : -1;
    case GN_CALL_SOUND: return gn_machine_sound(machine, call);
    case GN_CALL_SOUND_FORMAT: return gn_machine_sound_format(machine, a);
    case GN_CALL_READ:
    case GN_CALL_WRITE:
    case GN_CALL_CLOSE: return gn_machine_descriptor_call(machine, call);
    default: return gn_machine_path_call(machine, call);
    }
}

/* Spinning moves the clock, or a program that never sleeps or presents would stop it. */
static void let_time_pass(GnMachine *machine, int64_t number)
{
    bool draws = number == GN_CALL_FILL || number == GN_CALL_BLIT || number == GN_CALL_PRESENT;
    bool polls = number == GN_CALL_TICKS || number == GN_CALL_KEY_POLL ||
                 number == GN_CALL_MOUSE_POLL || number == GN_CALL_WIN_INFO;
    machine->polls = draws ? 0 : machine->polls + polls;
    machine->calls++;
    if (machine->calls == GN_BUSY_CALLS && !machine->warned_busy) {
        machine->warned_busy = true;
        gn_machine_warn(machine, "the program never waits: it made 65536 calls within one tick");
    }
    /* Only an unbroken row of sound calls is a wait, so a mixer never moves a game's clock. */
    bool awaits_card = number == GN_CALL_SOUND && machine->settings.sound;
    machine->card.idle_calls = awaits_card ? machine->card.idle_calls % GN_SPIN_POLLS + 1 : 0;
    if (machine->polls == GN_SPIN_POLLS || machine->card.idle_calls == GN_SPIN_POLLS ||
        machine->calls == GN_BUSY_CALLS)
        gn_machine_wait(machine, 1);
}

int64_t gn_machine_call(GnMachine *machine, const GnCallArgs *call)
{
    if (machine->end) return -1;
    machine->counts.calls++;
    GN_NOTIFY(machine, calling, call);
    if (gn_call_name(call->number)) gn_machine_count_call(machine, (GnCall)call->number);
    if (!machine->end) let_time_pass(machine, call->number);
    int64_t result = -1;
    if (!machine->end) {
        result = answer(machine, call);
        GN_NOTIFY(machine, answered, call, result);
    }
    if (machine->end) {
        gn_machine_drain_card(machine);
        gn_machine_close_files(machine);
    }
    return result;
}

void gn_machine_init(GnMachine *machine, const GnSettings *settings, const GnBacking *host)
{
    GnCardStore *card_store = host->workspace;
    GnGuestBlock *blocks = (GnGuestBlock *)(card_store + 1);
    GnFileStore *file_store = (GnFileStore *)(blocks + GN_GUEST_BLOCK_LIMIT);
    *machine = (GnMachine){
        .settings = *settings,
        .host = *host,
        .now = settings->first_tick,
        .load = settings->load,
        .last_ticks_answer = -1,
        .last_present_tick = -1,
        .heap = {.base = host->heap,
                 .capacity = gn_settings_heap_bytes(settings),
                 .blocks = blocks,
                 .can_free = gn_call_exists(GN_CALL_DEALLOC, settings->release)},
        .sealed_pages = (uint8_t *)(file_store + 1),
        .files = {.store = file_store,
                  .lookup = host->find_file,
                  .list = host->list_folder,
                  .user = host->user},
        .card = {.store = card_store},
    };
    gn_machine_resize(machine, settings->window);
}

void gn_machine_observe(GnMachine *machine, GnObserver *observer)
{
    observer->next = machine->observers;
    machine->observers = observer;
}
