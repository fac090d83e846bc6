/* Messages over a pipe, or in a file. Each is an envelope, then that many bytes, padded to a
 * multiple of 8. */
#ifndef GN_SUPPORT_MESSAGE_H
#define GN_SUPPORT_MESSAGE_H

#include "gnista/buffer.h"

typedef struct GnEnvelope {
    uint64_t tag; /* Whatever the two sides agree on. */
    uint64_t size;
} GnEnvelope;

/* Takes one message, which is 8-aligned and lasts for the call. */
typedef void GnReceiver(void *user, uint64_t tag, GnBytes message);

/* What follows a message of that size. */
static inline GnBytes gn_message_padding(size_t size)
{
    static const uint8_t zeros[8] = {0};
    return (GnBytes){zeros, gn_align_up(size, 8) - size};
}

/* Adds a message to `out`. */
void gn_message_add(GnBuffer *out, uint64_t tag, GnBytes message);

/* Hands over each whole message at the start of `bytes`, and returns how many bytes those took. */
size_t gn_messages_read(GnBytes bytes, GnReceiver *receiver, void *user);

/* Hands over each whole message at the start of `inbox`, and leaves the rest there. */
void gn_messages_receive(GnBuffer *inbox, GnReceiver *receiver, void *user);

#endif
