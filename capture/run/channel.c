/* A message's tag is its kind. */
#include "capture/run/channel.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/file.h"
#include "support/process.h"

bool gn_channel_open(GnChannel *channel, bool piped, GnReceiver *receiver, void *user)
{
    int ends[2] = {-1, -1};
    GnChannelShared *shared = gn_memory_shared(sizeof *shared);
    bool ok = !piped || pipe2(ends, O_CLOEXEC) == 0;
    *channel = (GnChannel){shared, ends[0], ends[1], receiver, user, {0}, 0};
    if (piped && ok) fcntl(channel->inlet, F_SETFL, O_NONBLOCK);
    return ok;
}

static void receive_whole_messages(GnChannel *channel)
{
    gn_messages_receive(&channel->inbox, channel->receiver, channel->user);
}

static void pass_on(GnChannel *channel, const void *data, size_t size)
{
    if (channel->outlet < 0)
        gn_buffer_add(&channel->inbox, data, size);
    else if (!gn_file_write_all(channel->outlet, data, size))
        _exit(1);
}

void gn_channel_flush(GnChannel *channel)
{
    GnChannelShared *shared = channel->shared;
    pass_on(channel, shared->batch, shared->whole_offset - shared->batch_offset);
    shared->batch_offset = shared->whole_offset;
}

void gn_channel_send(GnChannel *channel, GnMessageKind kind, GnBytes head, GnBytes tail)
{
    GnChannelShared *shared = channel->shared;
    GnEnvelope envelope = {kind, head.size + tail.size};
    GnBytes padding = gn_message_padding(envelope.size);
    size_t length = sizeof envelope + envelope.size + padding.size;
    const GnBytes pieces[] = {{(const uint8_t *)&envelope, sizeof envelope}, head, tail, padding};
    if (shared->whole_offset - shared->batch_offset + length > sizeof shared->batch)
        gn_channel_flush(channel);

    bool batched = length <= sizeof shared->batch && channel->outlet >= 0;
    uint8_t *at = shared->batch + (shared->whole_offset - shared->batch_offset);
    for (size_t i = 0; i < GN_COUNT(pieces); i++) {
        if (pieces[i].size == 0) continue;
        if (batched)
            at = mempcpy(at, pieces[i].data, pieces[i].size);
        else
            pass_on(channel, pieces[i].data, pieces[i].size);
    }
    if (!batched) shared->batch_offset += length;
    shared->whole_offset += length;
    if (channel->outlet < 0 && channel->inlet < 0) receive_whole_messages(channel);
}

int64_t gn_channel_pump(GnChannel *channel)
{
    ssize_t count = gn_descriptor_read(channel->inlet, &channel->inbox);
    if (count > 0) {
        channel->received_offset += (uint64_t)count;
        receive_whole_messages(channel);
    }
    return count;
}

void gn_channel_drain(GnChannel *channel)
{
    while (gn_channel_pump(channel) > 0) {
    }
    const GnChannelShared *shared = channel->shared;
    uint64_t from = channel->received_offset - shared->batch_offset;
    uint64_t to = shared->whole_offset - shared->batch_offset;
    if (from >= to || to > sizeof shared->batch) return;
    gn_buffer_add(&channel->inbox, shared->batch + from, to - from);
    receive_whole_messages(channel);
}

void gn_channel_close(GnChannel *channel)
{
    if (channel->inlet >= 0) close(channel->inlet);
    if (channel->outlet >= 0) close(channel->outlet);
    munmap(channel->shared, sizeof *channel->shared);
    gn_buffer_free(&channel->inbox);
}
