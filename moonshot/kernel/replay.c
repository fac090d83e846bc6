/* A replay: the plan comes from gnista, and all that happens goes back to it (see link.h). */
#include "gnista/format.h"
#include "moonshot/abi/executable.h"
#include "moonshot/kernel/kernel.h"

static GnQemuLink *const link = (GnQemuLink *)GN_LINK_ADDRESS;

static void ask(GnRequest request, uint64_t number)
{
    link->request = request;
    link->number = number;
    link->tick = machine.now;
    serial_write((GnBytes){&(uint8_t){GN_LINK_SIGNAL}, 1});
    serial_await_byte();
}

static void ask_with_text(GnRequest request, uint64_t number, const char *text)
{
    gn_format(link->text.message, sizeof link->text.message, "%s", text);
    ask(request, number);
}

/* The emulated processor would take ten times as long over the pixels. */
static uint64_t copy_and_hash(uint32_t *to, const void *from, size_t count)
{
    link->data = (GnLinkRange){program_physical(from), count * sizeof *to};
    ask(GN_REQUEST_COPY, (uint64_t)to);
    return link->number;
}

static GnFileKind find_file(void *user, const char *path, GnBytes *contents)
{
    (void)user;
    ask_with_text(GN_REQUEST_FILE, 0, path);
    *contents = (GnBytes){(const uint8_t *)link->data.address, link->data.size};
    return (GnFileKind)link->number;
}

static size_t list_folder(void *user, const char *path, const GnFolderEntry **entries)
{
    (void)user;
    ask_with_text(GN_REQUEST_FOLDER, 0, path);
    *entries = (const GnFolderEntry *)link->data.address;
    return link->data.size / sizeof **entries;
}

/* The machine's files lie in the kernel's memory, whose addresses are physical. */
static void report_saved(void *user, const char *path, const GnBytes *contents)
{
    (void)user;
    if (contents) link->data = (GnLinkRange){(uint64_t)contents->data, contents->size};
    ask_with_text(GN_REQUEST_SAVED, contents != NULL, path);
}

static void print(void *user, GnBytes text)
{
    (void)user;
    bool is_programs = (uint64_t)text.data >= GN_IMAGE_START;
    link->data =
        (GnLinkRange){is_programs ? program_physical(text.data) : (uint64_t)text.data, text.size};
    ask(GN_REQUEST_PRINT, 0);
}

static void warn(void *user, const char *message)
{
    (void)user;
    ask_with_text(GN_REQUEST_WARN, 0, message);
}

static void count_call(void *user, const GnCallArgs *call, int64_t result)
{
    (void)user;
    if (result > 0 && call->number == GN_CALL_PRINT && call->args[2] == GN_PRINT_FAILURE_MARK) {
        link->data = (GnLinkRange){program_physical((const void *)call->args[0]), (uint64_t)result};
        ask(GN_REQUEST_FAILED, 0);
    }
    link->tick = machine.now;
    link->call_count++;
}

static void report_fired(void *user, const GnEvent *event)
{
    (void)user;
    link->frame.number = machine.frame_count;
    ask(GN_REQUEST_FIRED, (uint64_t)(event - (const GnEvent *)link->events.address));
}

static void report_frame(void *user, const GnFrame *frame, bool hashed)
{
    (void)user;
    link->frame = *frame;
    link->data = (GnLinkRange){(uint64_t)machine.host.window,
                               (uint64_t)frame->size.width * frame->size.height * sizeof(uint32_t)};
    ask(GN_REQUEST_FRAME, hashed);
}

static void report_played(void *user, const GnCardBlock *block)
{
    (void)user;
    link->data = (GnLinkRange){(uint64_t)block, sizeof *block};
    ask(GN_REQUEST_PLAYED, 0);
}

static void end(GnKernelEnd how, const char *why)
{
    link->exit_code = machine.exit_code;
    if (how == GN_KERNEL_FINISHED && machine.has_exited) how = GN_KERNEL_EXITED;
    ask_with_text(GN_REQUEST_END, how, why);
}

Mode replay_mode = {
    .host = {.find_file = find_file,
             .list_folder = list_folder,
             .print = print,
             .warn = warn,
             .copy_and_hash = copy_and_hash},
    .observer = {.answered = count_call,
                 .fired = report_fired,
                 .captured = report_frame,
                 .played = report_played,
                 .saved = report_saved},
    .end = end,
};

void replay_run(void)
{
    if (link->font.size > 0) replay_mode.host.font = (const uint8_t *)link->font.address;
    program_load((GnBytes){(const uint8_t *)link->program.address, link->program.size},
                 &link->settings, &replay_mode);
    GnEvent *events = (GnEvent *)link->events.address;
    for (size_t i = 0; i < link->events.size / sizeof *events; i++)
        gn_machine_schedule(&machine, &events[i]);
    count_call(NULL, NULL, 0); /* The boot is over, and the program's timeout starts. */
    program_start();
}
