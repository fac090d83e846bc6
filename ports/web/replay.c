/* The module as `--on wasm` replays it: the plan comes from gnista, and all that happens goes back
 * (see link.h). It pauses wherever a page would, so a replay tries the same code. */
#include "core/mem.h"
#include "ports/web/link.h"
#include "ports/web/module.h"

GN_IMPORT("send") void node_send(const void *data, size_t size);
GN_IMPORT("receive") void node_receive(void *data, size_t size);
/* It ends the process. */
GN_IMPORT("quit") void node_quit(void);

GN_EXPORT("start_replay") void gn_replay_start(void);

static const GnBytes nothing;
static GnMachine machine;
static GnEvent *events;
/* The last answer. It is kept, since a program may read one file in many pieces. */
static struct {
    GnWasmNoteKind asked;
    char path[GN_FILE_PATH_CAPACITY];
    GnWasmNote note;
    uint8_t *data;
    size_t capacity;
} answer;

static GnBytes bytes_of(const char *text)
{
    return (GnBytes){(const uint8_t *)text, gn_string_length(text)};
}

static void tell(GnWasmNoteKind kind, int64_t number, GnBytes head, GnBytes rest)
{
    GnWasmNote note = {kind, number, machine.frame_count, machine.now, head.size + rest.size};
    node_send(&note, sizeof note);
    node_send(head.data, head.size);
    node_send(rest.data, rest.size);
}

static GnBytes ask(GnWasmNoteKind kind, const char *path)
{
    if (kind != answer.asked || !gn_string_equal(path, answer.path)) {
        answer.asked = kind;
        memcpy(answer.path, path, gn_string_length(path) + 1);
        tell(kind, 0, bytes_of(path), nothing);
        node_receive(&answer.note, sizeof answer.note);
        if (answer.note.size >= answer.capacity) {
            answer.capacity = (size_t)(answer.note.size + answer.note.size / 2 + 1);
            answer.data = gn_web_take(answer.capacity);
        }
        node_receive(answer.data, (size_t)answer.note.size);
    }
    return (GnBytes){answer.data, (size_t)answer.note.size};
}

static GnFileKind find_file(void *user, const char *path, GnBytes *contents)
{
    (void)user;
    *contents = ask(GN_WASM_FILE, path);
    return (GnFileKind)answer.note.number;
}

static size_t list_folder(void *user, const char *path, const GnFolderEntry **entries)
{
    (void)user;
    GnBytes listed = ask(GN_WASM_FOLDER, path);
    *entries = (const GnFolderEntry *)listed.data;
    return listed.size / sizeof **entries;
}

static void print(void *user, GnBytes text)
{
    (void)user;
    tell(GN_WASM_PRINT, 0, text, nothing);
}

static void warn(void *user, const char *message)
{
    (void)user;
    tell(GN_WASM_WARN, 0, bytes_of(message), nothing);
}

static void see_answer(void *user, const GnCallArgs *call, int64_t result)
{
    (void)user;
    if (result > 0 && call->number == GN_CALL_PRINT && call->args[2] == GN_PRINT_FAILURE_MARK)
        tell(GN_WASM_FAILED, 0,
             (GnBytes){(const uint8_t *)(uintptr_t)call->args[0], (size_t)result}, nothing);
}

static void see_advance(void *user, int64_t ticks, bool is_gap)
{
    (void)user, (void)ticks, (void)is_gap;
    tell(GN_WASM_BEAT, 0, nothing, nothing);
    gn_web_pause();
}

static void see_event(void *user, const GnEvent *event)
{
    (void)user;
    tell(GN_WASM_FIRED, event - events, nothing, nothing);
}

static void see_frame(void *user, const GnFrame *frame, bool hashed)
{
    (void)user, (void)hashed;
    size_t size = (size_t)frame->size.width * frame->size.height * sizeof(uint32_t);
    tell(GN_WASM_FRAME, 0, (GnBytes){(const uint8_t *)frame, sizeof *frame},
         (GnBytes){(const uint8_t *)machine.host.window, size});
}

static void see_block(void *user, const GnCardBlock *block)
{
    (void)user;
    tell(GN_WASM_PLAYED, 0, (GnBytes){(const uint8_t *)block, sizeof *block}, nothing);
}

static void see_save(void *user, const char *path, const GnBytes *contents)
{
    (void)user;
    tell(GN_WASM_SAVED, contents != NULL,
         (GnBytes){(const uint8_t *)path, gn_string_length(path) + 1},
         contents ? *contents : nothing);
}

static void end(void)
{
    if (machine.end == GN_END_EXIT && machine.has_exited)
        tell(GN_WASM_EXITED, machine.exit_code, nothing, nothing);
    else
        tell(GN_WASM_ENDED, machine.end, bytes_of(machine.why.message), nothing);
    node_quit();
}

static void *receive(size_t size)
{
    void *data = gn_web_take(size);
    node_receive(data, size);
    return data;
}

void gn_replay_start(void)
{
    static GnObserver observer = {.answered = see_answer,
                                  .fired = see_event,
                                  .advanced = see_advance,
                                  .captured = see_frame,
                                  .played = see_block,
                                  .saved = see_save};
    tell(GN_WASM_HELLO, GN_PORT_EDITION, nothing, nothing);
    const GnWasmPlan *plan = receive(sizeof *plan);
    events = receive((size_t)plan->event_count * sizeof *events);

    GnBacking host = gn_web_host(&plan->settings);
    host.font = plan->font_size > 0 ? receive((size_t)plan->font_size) : NULL;
    host.find_file = find_file;
    host.list_folder = list_folder;
    host.print = print;
    host.warn = warn;
    gn_machine_init(&machine, &plan->settings, &host);
    for (size_t i = 0; i < plan->event_count; i++) gn_machine_schedule(&machine, &events[i]);
    gn_machine_observe(&machine, &observer);
    /* A gap may advance the clock here, outside `run`, where module.js lets a pause pass. */
    gn_machine_start(&machine);
    gn_web_connect(&machine, end);
}
