/* How a run's child talks to its parent. Messages gather in shared memory and cross a pipe in
 * batches, so a frame costs no system call, and what is still there after a crash is not lost. */
#ifndef GN_CAPTURE_RUN_CHANNEL_H
#define GN_CAPTURE_RUN_CHANNEL_H

#include "capture/run/run.h"
#include "support/message.h"

#define GN_CHANNEL_BATCH_BYTES 32768

/* Each is a fixed head, of the type named here, and a tail of any length. */
typedef enum GnMessageKind {
    GN_MESSAGE_FRAME,    /* GnFrame; its pixels, if they were wanted. */
    GN_MESSAGE_SOURCE,   /* No head; a name, with its NUL. */
    GN_MESSAGE_FIRED,    /* GnFiredMessage. */
    GN_MESSAGE_WARNING,  /* No head; the text. */
    GN_MESSAGE_VERSION,  /* No head; a library's name and its version. */
    GN_MESSAGE_DECLARED, /* int64_t; the name. */
    GN_MESSAGE_SAVED,    /* GnSavedMessage; the contents. */
    GN_MESSAGE_PLAYED,   /* GnCardBlock. */
    GN_MESSAGE_DREW,     /* GnDrewMessage. */
    GN_MESSAGE_NOTE,     /* The `user` that it is for; the bytes. */
    GN_MESSAGE_END       /* GnEnding. */
} GnMessageKind;

typedef struct GnFiredMessage {
    size_t event; /* Its index in the scenario. */
    int64_t frame, tick;
} GnFiredMessage;

typedef struct GnSavedMessage {
    char path[GN_FILE_PATH_CAPACITY];
    bool is_removed;
} GnSavedMessage;

typedef struct GnDrewMessage {
    char primitive[32], arguments[256], file[256];
    int32_t line;
    uint32_t before, after;
} GnDrewMessage;

/* What both processes see. */
typedef struct GnChannelShared {
    volatile uint64_t heartbeat; /* Changes whenever the program shows a sign of life. */
    volatile int64_t tick;       /* The clock's latest reading. */
    uint64_t batch_offset;       /* Where `batch` starts in the stream of all messages. */
    uint64_t whole_offset;       /* Where the last complete message ends. */
    uint8_t batch[GN_CHANNEL_BATCH_BYTES];
} GnChannelShared;

typedef struct GnChannel {
    GnChannelShared *shared;
    int inlet, outlet; /* The pipe's ends, or -1. Without a pipe, messages are received at once. */
    GnReceiver *receiver;
    void *user;
    GnBuffer inbox;
    uint64_t received_offset;
} GnChannel;

/* Opens a channel, with a pipe if `piped`. False, with errno set, on failure; close it anyway. */
bool gn_channel_open(GnChannel *channel, bool piped, GnReceiver *receiver, void *user);

/* In the child: sends a message. It may be used in a signal handler. */
void gn_channel_send(GnChannel *channel, GnMessageKind kind, GnBytes head, GnBytes tail);

/* In the child: passes on what has gathered, for a parent that should not wait for a full batch. */
void gn_channel_flush(GnChannel *channel);

/* In the parent: reads from the pipe once, and receives each whole message. Returns what read()
 * did. */
int64_t gn_channel_pump(GnChannel *channel);

/* In the parent, once the child is dead: receives all that is left. */
void gn_channel_drain(GnChannel *channel);

/* Frees what a channel holds. */
void gn_channel_close(GnChannel *channel);

#endif
