/* Cutting a stream of bytes into messages. */
#include "support/message.h"

#include <string.h>

void gn_message_add(GnBuffer *out, uint64_t tag, GnBytes message)
{
    GnBytes padding = gn_message_padding(message.size);
    gn_buffer_add(out, &(GnEnvelope){tag, message.size}, sizeof(GnEnvelope));
    if (message.size > 0) gn_buffer_add(out, message.data, message.size);
    gn_buffer_add(out, padding.data, padding.size);
}

size_t gn_messages_read(GnBytes bytes, GnReceiver *receiver, void *user)
{
    size_t used = 0;
    for (GnEnvelope envelope; bytes.size - used >= sizeof envelope;) {
        memcpy(&envelope, bytes.data + used, sizeof envelope);
        size_t length = sizeof envelope + envelope.size + gn_message_padding(envelope.size).size;
        if (envelope.size > bytes.size || bytes.size - used < length) break;
        receiver(user, envelope.tag, (GnBytes){bytes.data + used + sizeof envelope, envelope.size});
        used += length;
    }
    return used;
}

void gn_messages_receive(GnBuffer *inbox, GnReceiver *receiver, void *user)
{
    size_t used = gn_messages_read(gn_buffer_bytes(inbox), receiver, user);
    if (used > 0) memmove(inbox->data, inbox->data + used, inbox->size - used);
    gn_buffer_truncate(inbox, inbox->size - used);
}
