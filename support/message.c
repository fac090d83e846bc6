/* Cutting a stream of bytes into messages. */
#include "support/message.h"

#include <string.h>

void gn_messages_receive(GnBuffer *inbox, GnReceiver *receiver, void *user)
{
    size_t used = 0;
    for (GnEnvelope envelope; inbox->size - used >= sizeof envelope;) {
        memcpy(&envelope, inbox->data + used, sizeof envelope);
        size_t length = sizeof envelope + envelope.size + gn_message_padding(envelope.size).size;
        if (inbox->size - used < length) break;
        const uint8_t *start = (const uint8_t *)inbox->data + used + sizeof envelope;
        receiver(user, envelope.tag, (GnBytes){start, envelope.size});
        used += length;
    }
    if (used > 0) memmove(inbox->data, inbox->data + used, inbox->size - used);
    gn_buffer_truncate(inbox, inbox->size - used);
}
