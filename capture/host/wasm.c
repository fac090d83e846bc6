/* The WebAssembly host: starts Node on the module that a page would hold, which has the machine
 * inside it. This side sends the plan and serves its notes (ports/web/link.h). */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "capture/host/hosts.h"
#include "capture/image/hash.h"
#include "capture/run/session.h"
#include "ports/web/link.h"
#include "support/file.h"
#include "support/path.h"
#include "support/spawn.h"

/* Room for the largest frame. */
#define NOTE_LIMIT ((uint64_t)1 << 29)
#define SOCKET_BYTES (4 << 20)

typedef struct Node {
    GnSession *session;
    int socket;
    int last_words; /* Its standard output, where it says what the module threw. */
    bool has_started;
    GnWasmNote note;
    GnBuffer data; /* What came with the note. */
} Node;

static bool receive(const Node *node, void *data, size_t size)
{
    for (ssize_t got; size > 0; data = (char *)data + got, size -= (size_t)got) {
        do got = recv(node->socket, data, size, MSG_WAITALL);
        while (got < 0 && errno == EINTR);
        if (got <= 0) return false;
    }
    return true;
}

static void start(Node *node)
{
    GnSession *session = node->session;
    int ends[2], words[2], room = SOCKET_BYTES;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        pipe2(words, O_CLOEXEC) != 0)
        gn_session_refuse(session, "cannot start a process: %s", strerror(errno));
    setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
    char *script = gn_path_resource("replay.cjs"), socket[16];
    snprintf(socket, sizeof socket, "%d", ends[1]);
    const char *const arguments[] = {"node", script, session->spec->program, socket, NULL};
    if (gn_spawn(&(GnSpawn){arguments, .output = words[1], .kept = {ends[1]}}) < 0)
        gn_session_refuse(session, "--on wasm needs Node.js, and `node` cannot be run: %s",
                          strerror(errno));
    free(script);
    close(ends[1]);
    close(words[1]);
    node->socket = ends[0];
    node->last_words = words[0];
}

static void send_plan(Node *node)
{
    GnSession *session = node->session;
    if (node->note.number != GN_PORT_EDITION)
        gn_session_refuse(session, "%s was built with another release of gnista; build it again",
                          session->spec->program);
    const GnPlan *plan = session->spec->plan;
    const uint8_t *font = gn_session_read_font(session);
    GnWasmPlan head = {plan->settings, plan->events.count, font ? GN_FONT_BYTES : 0};
    gn_file_write_all(node->socket, &head, sizeof head);
    gn_file_write_all(node->socket, plan->events.items, plan->events.count * sizeof(GnEvent));
    gn_file_write_all(node->socket, font, head.font_size);
    node->has_started = true;
}

static void answer(const Node *node, int64_t number, const void *data, size_t size)
{
    gn_file_write_all(node->socket, &(GnWasmNote){.number = number, .size = size},
                      sizeof(GnWasmNote));
    gn_file_write_all(node->socket, data, size);
}

static void serve_file(const Node *node, const char *path)
{
    GnBytes contents = {NULL, 0};
    GnFileKind kind = gn_session_find_file(node->session, path, &contents);
    answer(node, kind, contents.data, contents.size);
}

static void serve_folder(const Node *node, const char *path)
{
    const GnFolderEntry *entries;
    size_t count = gn_session_list_folder(node->session, path, &entries);
    answer(node, 0, entries, count * sizeof *entries);
}

static void serve_saved(const Node *node, const char *path)
{
    size_t skipped = strlen(path) + 1;
    GN_ASSERT(skipped <= node->data.size);
    GnBytes contents = {(const uint8_t *)path + skipped, node->data.size - skipped};
    gn_session_saved(node->session, path, node->note.number ? &contents : NULL);
}

static void serve_frame(const Node *node)
{
    GnFrame *frame = (GnFrame *)node->data.data;
    GN_ASSERT(node->data.size >= sizeof *frame);
    GnImage window = {frame->size.width, frame->size.height, (uint32_t *)(frame + 1)};
    GN_ASSERT(node->data.size - sizeof *frame == (size_t)window.width * window.height * 4);
    frame->hash = gn_image_hash(window);
    gn_session_frame(node->session, frame, window.pixels);
}

static void serve(Node *node)
{
    GnSession *session = node->session;
    const GnWasmNote *note = &node->note;
    GnBytes data = gn_buffer_bytes(&node->data);
    const char *text = gn_buffer_text(&node->data);
    gn_session_beat(session, note->tick);
    switch ((GnWasmNoteKind)note->kind) {
    case GN_WASM_HELLO: send_plan(node); break;
    case GN_WASM_BEAT: break;
    case GN_WASM_FRAME: serve_frame(node); break;
    case GN_WASM_FIRED: gn_session_fired(session, note->number, note->frame, note->tick); break;
    case GN_WASM_PLAYED: gn_session_played(session, (const GnCardBlock *)data.data); break;
    case GN_WASM_PRINT: gn_log_to_stderr(NULL, data); break;
    case GN_WASM_FAILED: gn_session_script_failed(session, data); break;
    case GN_WASM_WARN: gn_session_warn(session, text); break;
    case GN_WASM_FILE: serve_file(node, text); break;
    case GN_WASM_FOLDER: serve_folder(node, text); break;
    case GN_WASM_SAVED: serve_saved(node, text); break;
    case GN_WASM_EXITED: gn_session_exit(session, note->number);
    case GN_WASM_ENDED:
        if (note->number >= GN_END_BAD_EXIT) gn_session_crash(session, 0, "%s", text);
        gn_session_finish(session);
    }
}

static void play(GnSession *session)
{
    if (session->listener->drew)
        gn_session_refuse(session,
                          "a pixel cannot be followed on wasm; use --on native or --on elf");
    Node node = {.session = session};
    start(&node);
    while (receive(&node, &node.note, sizeof node.note) && node.note.size <= NOTE_LIMIT) {
        gn_buffer_truncate(&node.data, 0);
        if (!receive(&node, gn_buffer_extend(&node.data, node.note.size), node.note.size)) break;
        serve(&node);
    }
    close(node.socket);
    char thrown[GN_ERROR_CAPACITY] = "";
    const char *why = read(node.last_words, thrown, sizeof thrown - 1) > 0 ? thrown : "Node ended";
    if (node.has_started) gn_session_crash(session, 0, "the program crashed: %s", why);
    gn_session_refuse(session, "%s: cannot load the game: %s", session->spec->program, why);
}

const GnHost gn_host_wasm = {.name = "wasm", .traits = &gn_traits_game, .play = play};
