/* A simulated moonshot: it answers system calls, keeps the clock and the window, fires a
 * scenario's events and captures frames (docs/machine.md). It is freestanding, so that every host,
 * the QEMU kernel included, runs the same rules.
 *
 * A host sets it up, passes it each call, and stops the program once `end` is set. The program's
 * addresses must be the host's own. Observers may read any field; only the machine writes them. */
#ifndef GN_CAPTURE_MACHINE_MACHINE_H
#define GN_CAPTURE_MACHINE_MACHINE_H

#include "capture/machine/card.h"
#include "capture/machine/files.h"
#include "capture/machine/guest_heap.h"
#include "capture/machine/plan.h"
#include "gnista/errors.h"
#include "gnista/rect.h"

#define GN_WINDOW_COLOR 0x101030u
#define GN_WINDOW_BLOCK_PIXELS 256
#define GN_KEY_QUEUE_CAPACITY 128
/* A tick passes after this many polls with no drawing, or this many calls of any kind. */
#define GN_SPIN_POLLS 256
#define GN_BUSY_CALLS 65536
/* A program that draws nothing while the clock advances this many times has stalled. */
#define GN_STALL_ADVANCES 6000
#define GN_MISSING_CALLS_LISTED 64
#define GN_MACHINE_PAGE_BYTES 4096
/* A font for the call `glyph` has 128 letters. A byte is a row, with bit 7 on the left. */
#define GN_GLYPH_BYTES 8
#define GN_FONT_BYTES 1024
/* What `clock` counts from: 2026-01-01 00:00 UTC at tick 0. */
#define GN_EPOCH_SECONDS 1767225600

/* One line of a manifest. */
typedef struct GnFrame {
    int64_t number;
    int32_t part; /* 0 for a whole frame; 1, 2... for the partial ones on the way to it. */
    int64_t tick;
    GnSize size;
    uint64_t hash;
    char mark[GN_NAME_CAPACITY]; /* Empty if there is none. */
} GnFrame;

typedef struct GnCallArgs {
    int64_t number;
    int64_t args[5];
} GnCallArgs;

typedef enum GnEnd {
    GN_END_NONE,  /* Still running. */
    GN_END_LIMIT, /* The scenario's frames or ticks are used up. */
    GN_END_EXIT,  /* The program exited as it may, or its window was closed. */
    /* The rest are failures, which `why` describes. */
    GN_END_BAD_EXIT,    /* It exited with another code. */
    GN_END_BAD_POINTER, /* It gave one to the call in `bad_call`. */
    GN_END_STALL,       /* It drew nothing while the clock advanced GN_STALL_ADVANCES times. */
} GnEnd;

/* Whoever wants to follow a run. Every callback may be NULL, and takes `user` first. */
typedef struct GnObserver GnObserver;
struct GnObserver {
    void *user;
    /* Before a call's events fire, and after it is answered. */
    void (*calling)(void *user, const GnCallArgs *call);
    void (*answered)(void *user, const GnCallArgs *call, int64_t result);
    /* A fill, blit or present is about to change `area` of the window (a blit leaves its holes).
     * `source` is the bytes that it reads, first pixel to last, in rows `pitch` bytes apart; it is
     * empty for a fill. */
    void (*drawing)(void *user, const GnCallArgs *call, GnRect area, GnBytes source, size_t pitch);
    /* An event has taken effect. A mark does so when its frame is captured. */
    void (*fired)(void *user, const GnEvent *event);
    /* The clock has moved, and the events that fell due have not fired yet. A gap is time that the
     * `gap` event takes from the program, as when the system is busy elsewhere. */
    void (*advanced)(void *user, int64_t ticks, bool is_gap);
    /* The window is a frame. `hashed` tells whether copy_and_hash has filled in its hash. */
    void (*captured)(void *user, const GnFrame *frame, bool hashed);
    /* The sound card has taken a block, of which the queue supplied `frames`. This is the moment to
     * pass it to a loudspeaker. Blocks are skipped while the card has only silence. */
    void (*took_sound)(void *user, const GnCardBlock *block, int32_t frames);
    /* A block that is not silent has been played to its end. */
    void (*played)(void *user, const GnCardBlock *block);
    /* The program has finished writing a file, or has removed it if `contents` is NULL. A host that
     * keeps files from one run to the next stores them here. */
    void (*saved)(void *user, const char *path, const GnBytes *contents);
    /* The run is over, and the card has played its last. */
    void (*ended)(void *user, GnEnd end);
    GnObserver *next;
};

/* The memory and callbacks that a host lends the machine. Callbacks take `user` first. */
typedef struct GnBacking {
    void *user;
    uint32_t *window; /* Room for a whole screen. */
    void *workspace;  /* GN_MACHINE_WORKSPACE zeroed bytes, 8-aligned; little of it is touched. */
    uint8_t *heap;    /* Where gn_settings_heap_bytes() of zeroed memory can be mapped. */
    /* Optional: makes the heap's pages from `old_size` up to `size` usable. */
    void (*map_heap)(void *user, size_t old_size, size_t size);
    /* Optional: makes pages executable and read-only if `sealed`, and otherwise only writable. */
    void (*protect)(void *user, uint64_t address, size_t size, bool sealed);
    /* Optional: whether the program may read, or write, all of these bytes. */
    bool (*may_access)(void *user, uint64_t address, uint64_t size, bool writing);
    /* Optional: the files that the program starts with. */
    GnFileLookup find_file;
    GnFolderLookup list_folder;
    /* Optional: GN_FONT_BYTES for the call `glyph`, in place of the engine's own font. */
    const uint8_t *font;
    /* Optional: what the program prints, and the machine's own one-line warnings. */
    void (*print)(void *user, GnBytes text);
    void (*warn)(void *user, const char *message);
    /* Optional: a faster way to present a whole window; see gn_hash_copy_opaque. */
    uint64_t (*copy_and_hash)(uint32_t *to, const void *from, size_t count);
    /* Optional, for a host whose program has a display of its own. That display paces the presents,
     * so several may fall in one tick, and what is presented has rows `display_pitch` bytes apart.
     * See gn_hash_copy_rows. */
    size_t display_pitch;
    uint64_t (*copy_rows_and_hash)(uint32_t *to, const void *from, size_t width, size_t height,
                                   size_t pitch);
    /* Optional: a byte for each GN_WINDOW_BLOCK_PIXELS of `window`. The machine sets those of the
     * blocks that it writes, and the host may clear them. */
    uint8_t *changed_blocks;
} GnBacking;

/* A bit for each page of the largest heap, which is under 512 MiB. */
#define GN_SEALED_PAGE_MAP_BYTES (((size_t)512 << 20) / GN_MACHINE_PAGE_BYTES / 8)
#define GN_MACHINE_WORKSPACE                                                                   \
    (GN_GUEST_BLOCK_LIMIT * sizeof(GnGuestBlock) + sizeof(GnFileStore) + sizeof(GnCardStore) + \
     GN_SEALED_PAGE_MAP_BYTES)

typedef struct GnEventQueue {
    GnEvent *first, *last;
} GnEventQueue;

typedef struct GnMachineInput {
    uint8_t keys[GN_KEY_QUEUE_CAPACITY]; /* A ring of `code * 2 + released`. */
    int32_t first_key, key_count;
    bool alt_down, wants_close_key, close_unread;
    int64_t close_tick;
    bool mouse_inside;
    int32_t mouse_x, mouse_y, mouse_buttons;
    int64_t wheel_steps;
} GnMachineInput;

/* What the call `info` reports. */
typedef struct GnMachineCounts {
    int64_t calls, keys, mouse_packets, presents;
    int64_t file_bytes;
    uint64_t file_edition; /* One more than the store's change_count when they were counted. */
} GnMachineCounts;

typedef struct GnMachine {
    GnSettings settings;
    GnBacking host;
    GnObserver *observers;
    GnEnd end;
    bool has_exited; /* Through the call, with `exit_code`. */
    int64_t exit_code;
    int64_t bad_call; /* The number of the call that was given a bad pointer. */
    GnError why;

    /* Time. */
    int64_t now, load;
    int64_t last_ticks_answer, last_present_tick; /* -1 before the first. */
    int32_t polls, calls, idle_advances;          /* Toward GN_SPIN_POLLS and the next two. */
    int64_t zone_minutes;

    /* The window, whose rows are packed at its present width, and its frames. */
    GnSize size;
    GnSize told_size; /* What win_info last answered; zero before that. */
    bool pending;     /* Something is drawn that no whole frame has shown. */
    bool is_hidden;
    bool owes_nudge; /* The next win_info is one pixel short. */
    int64_t frame_count;
    int32_t part_count;
    const GnEvent *mark; /* Waiting for the next whole frame. */

    /* Events that wait for a frame, for a tick, and, their frame passed, for a call. */
    GnEventQueue by_frame, by_tick, by_call[GN_CALL_LIMIT];
    int64_t call_counts[GN_CALL_LIMIT];

    GnMachineInput input;
    GnGuestHeap heap;
    GnFiles files;
    GnCard card;
    GnMachineCounts counts;
    uint8_t *sealed_pages; /* See memory.c. */
    bool has_sealed;
    int64_t argument_table; /* Its address in the heap, once argv has been used. */

    /* Each warning is given once. */
    bool warned_busy;
    bool warned_pointer[GN_CALL_LIMIT];
    int64_t missing_calls[GN_MISSING_CALLS_LISTED + 1]; /* The last ends the list. */
    size_t missing_call_count;
} GnMachine;

/* Whether the machine has ended in a failure. */
static inline bool gn_machine_has_failed(const GnMachine *machine)
{
    return machine->end >= GN_END_BAD_EXIT;
}

/* Sets a machine up. Add observers and events, then start it. */
void gn_machine_init(GnMachine *machine, const GnSettings *settings, const GnBacking *host);

/* Adds an observer, which must outlive the machine. The last one added is told first. */
void gn_machine_observe(GnMachine *machine, GnObserver *observer);

/* Adds an event, which must outlive the machine; quickest in firing order. An observer may add
 * one from `captured` or `advanced`, and it fires exactly as if the scenario had held it. */
void gn_machine_schedule(GnMachine *machine, GnEvent *event);

/* Drops every event that has not fired yet. An observer may do so wherever it may add one. */
void gn_machine_cancel_events(GnMachine *machine);

/* Gives the window a size within the screen's, and its starting colour. This is no event: it is for
 * a host whose programs choose their own size. */
void gn_machine_resize(GnMachine *machine, GnSize size);

/* Tells observers of a block as if the card had taken and played it. This is for a host whose
 * programs have audio devices of their own. */
void gn_machine_play_block(GnMachine *machine, const GnCardBlock *block);

/* Fires what is due before the program's first instruction. */
void gn_machine_start(GnMachine *machine);

/* Closes the program's files, so that observers hear what they hold. The machine does so when it
 * ends; this is for a host that stops it sooner. */
void gn_machine_close_files(GnMachine *machine);

/* Answers one system call. Once `end` is set the answer means nothing, and calls do nothing. */
int64_t gn_machine_call(GnMachine *machine, const GnCallArgs *call);

#endif
