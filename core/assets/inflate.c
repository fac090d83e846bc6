/* Codes are read a bit at a time against the count of codes of each length. That is slower than a
 * lookup table, and far smaller; a game's art is mostly long matches. */
#include "core/assets/inflate.h"

#define LONGEST_CODE 15
#define LITERAL_SYMBOLS 288
#define DISTANCE_SYMBOLS 32
#define END_OF_BLOCK 256

typedef struct Stream {
    GnBytes in;
    size_t bit; /* The next to read. */
    bool failed;
    uint8_t *out;
    size_t size, written;
} Stream;

/* A canonical Huffman code: its symbols in order of code, and how many have each length. */
typedef struct Code {
    uint16_t counts[LONGEST_CODE + 1];
    uint16_t symbols[LITERAL_SYMBOLS];
} Code;

static uint32_t read_bits(Stream *stream, uint32_t count)
{
    if (count > stream->in.size * 8 - stream->bit) {
        stream->failed = true;
        return 0;
    }
    uint32_t value = 0;
    for (uint32_t i = 0; i < count; i++, stream->bit++)
        value |= (uint32_t)(stream->in.data[stream->bit / 8] >> stream->bit % 8 & 1) << i;
    return value;
}

static void build_code(Stream *stream, const uint8_t *lengths, uint32_t count, Code *code)
{
    uint32_t listed = 0;
    int32_t unused = 1;
    for (uint32_t length = 1; length <= LONGEST_CODE; length++) {
        uint32_t before = listed;
        for (uint32_t symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] == length) code->symbols[listed++] = (uint16_t)symbol;
        }
        code->counts[length] = (uint16_t)(listed - before);
        unused = 2 * unused - code->counts[length];
        if (unused < 0) stream->failed = true;
    }
}

static uint32_t read_symbol(Stream *stream, const Code *code)
{
    uint32_t rank = 0, shorter = 0;
    for (uint32_t length = 1; length <= LONGEST_CODE; length++) {
        rank = 2 * rank + read_bits(stream, 1);
        if (rank < code->counts[length]) return code->symbols[shorter + rank];
        rank -= code->counts[length];
        shorter += code->counts[length];
    }
    stream->failed = true;
    return 0;
}

static void put(Stream *stream, uint32_t byte)
{
    if (stream->written == stream->size) stream->failed = true;
    if (!stream->failed) stream->out[stream->written++] = (uint8_t)byte;
}

/* Lengths and distances share a scheme: after two groups of symbols that stand for themselves, each
 * further group takes one more extra bit. */
static uint32_t read_ranged(Stream *stream, uint32_t symbol, uint32_t group)
{
    if (symbol < 2 * group) return symbol;
    uint32_t extra = symbol / group - 1;
    return ((group + symbol % group) << extra) + read_bits(stream, extra);
}

static void copy_match(Stream *stream, uint32_t length_symbol, const Code *distances)
{
    uint32_t length = length_symbol == 28 ? 258 : 3 + read_ranged(stream, length_symbol, 4);
    uint32_t distance_symbol = read_symbol(stream, distances);
    size_t distance = 1 + read_ranged(stream, distance_symbol, 2);
    if (length_symbol > 28 || distance_symbol > 29 || distance > stream->written ||
        length > stream->size - stream->written) {
        stream->failed = true;
        return;
    }
    uint8_t *to = stream->out + stream->written;
    const uint8_t *from = to - distance;
    for (uint32_t i = 0; i < length; i++) to[i] = from[i];
    stream->written += length;
}

static void read_lengths(Stream *stream, uint8_t *lengths, uint32_t count)
{
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t own_lengths[GN_COUNT(order)] = {0};
    uint32_t given = 4 + read_bits(stream, 4);
    for (uint32_t i = 0; i < given; i++) own_lengths[order[i]] = (uint8_t)read_bits(stream, 3);
    Code code;
    build_code(stream, own_lengths, GN_COUNT(order), &code);

    for (uint32_t at = 0; at < count && !stream->failed;) {
        uint32_t symbol = read_symbol(stream, &code);
        uint32_t run = symbol < 16   ? 1
                       : symbol < 18 ? 3 + read_bits(stream, symbol - 14)
                                     : 11 + read_bits(stream, 7);
        if (run > count - at || (symbol == 16 && at == 0)) break;
        uint8_t length = symbol < 16 ? (uint8_t)symbol : symbol == 16 ? lengths[at - 1] : 0;
        while (run-- > 0) lengths[at++] = length;
        if (at == count) return;
    }
    stream->failed = true;
}

static void read_coded_block(Stream *stream, bool fixed)
{
    uint8_t lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS];
    for (uint32_t i = 0; i < GN_COUNT(lengths); i++)
        lengths[i] = i >= LITERAL_SYMBOLS ? 5 : i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7;
    uint32_t literal_count = fixed ? LITERAL_SYMBOLS : 257 + read_bits(stream, 5);
    uint32_t distance_count = fixed ? DISTANCE_SYMBOLS : 1 + read_bits(stream, 5);
    if (!fixed) read_lengths(stream, lengths, literal_count + distance_count);

    Code literals, distances;
    build_code(stream, lengths, literal_count, &literals);
    build_code(stream, lengths + literal_count, distance_count, &distances);
    while (!stream->failed) {
        uint32_t symbol = read_symbol(stream, &literals);
        if (symbol == END_OF_BLOCK) return;
        if (symbol < END_OF_BLOCK)
            put(stream, symbol);
        else
            copy_match(stream, symbol - END_OF_BLOCK - 1, &distances);
    }
}

static void read_stored_block(Stream *stream)
{
    stream->bit = gn_align_up(stream->bit, 8);
    uint32_t length = read_bits(stream, 16);
    if ((length ^ read_bits(stream, 16)) != 0xFFFF) stream->failed = true;
    while (length-- > 0 && !stream->failed) put(stream, read_bits(stream, 8));
}

bool gn_pak_inflate(GnBytes packed, uint8_t *out, size_t size)
{
    Stream stream = {.in = packed, .size = size};
    stream.out = out;
    for (bool last = false; !last && !stream.failed;) {
        last = read_bits(&stream, 1) != 0;
        uint32_t kind = read_bits(&stream, 2);
        if (kind == 3) return false;
        if (kind == 0)
            read_stored_block(&stream);
        else
            read_coded_block(&stream, kind == 1);
    }
    return !stream.failed && stream.written == size && (stream.bit + 7) / 8 == packed.size;
}
