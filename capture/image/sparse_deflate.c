/* Greedy matching, into one block with Huffman codes of its own (RFC 1951, section 3.2.7). */
#include "capture/image/sparse_deflate.h"

#include <libdeflate.h>

#include "support/heap.h"

enum {
    WINDOW = 32768,
    SHORTEST_MATCH = 3,
    LONGEST_MATCH = 258,
    END_OF_BLOCK = 256,
    LENGTH_SYMBOLS = 286, /* Literals, the end, and lengths. */
    DISTANCE_SYMBOLS = 30,
    LONGEST_CODE = 15,
    HASH_BITS = 13,
    SEARCH_DEPTH = 8,
    INDEXED_MATCH = 16 /* Of a longer match, only the end is indexed. */
};

/* A literal has no distance, and its byte as its length. */
typedef struct Token {
    uint16_t length, distance;
} Token;

typedef GN_LIST(Token) Tokens;

/* Chains of the places whose three bytes have one hash, the latest first. */
typedef struct Index {
    uint32_t latest[1 << HASH_BITS], earlier[WINDOW];
} Index;

/* A number as deflate spells it: a symbol, and the bits that follow. */
typedef struct Spelling {
    uint32_t symbol, extra, extra_bits;
} Spelling;

typedef struct Code {
    uint32_t counts[LENGTH_SYMBOLS], words[LENGTH_SYMBOLS];
    uint8_t bits[LENGTH_SYMBOLS];
} Code;

typedef struct Writer {
    uint8_t *at;
    uint64_t held;
    uint32_t held_bits;
} Writer;

static size_t match_length(GnBytes data, size_t at, size_t distance)
{
    const uint8_t *here = data.data + at, *there = here - distance;
    size_t length = 0, most = data.size - at < LONGEST_MATCH ? data.size - at : LONGEST_MATCH;
    for (; length + 8 <= most; length += 8) {
        uint64_t unlike = gn_load64(here + length) ^ gn_load64(there + length);
        if (unlike) return length + (size_t)__builtin_ctzll(unlike) / 8;
    }
    while (length < most && here[length] == there[length]) length++;
    return length;
}

/* Indexes the bytes at `at`. Returns the last place where they may have been, or 0. */
static size_t remember(Index *index, GnBytes data, size_t at)
{
    if (at + 4 > data.size) return 0;
    uint32_t *latest =
        &index->latest[(gn_load32(data.data + at) << 8) * 0x9E3779B1u >> (32 - HASH_BITS)];
    size_t place = index->earlier[at % WINDOW] = *latest;
    *latest = (uint32_t)at;
    return place;
}

static Token next_token(Index *index, GnBytes data, size_t at)
{
    size_t place = remember(index, data, at), distance = 1;
    size_t length = at > 0 ? match_length(data, at, 1) : 0;
    for (size_t tries = 0; tries < SEARCH_DEPTH && length < LONGEST_MATCH; tries++) {
        if (place == 0 || at - place >= WINDOW) break;
        size_t other = match_length(data, at, at - place);
        /* A farther match costs a byte or so more to spell. */
        if (other > length + (length >= SHORTEST_MATCH)) length = other, distance = at - place;
        place = index->earlier[place % WINDOW];
    }
    if (length < SHORTEST_MATCH) return (Token){data.data[at], 0};
    return (Token){(uint16_t)length, (uint16_t)distance};
}

static Tokens find_matches(GnBytes data)
{
    Tokens tokens = {0};
    Index *index = gn_heap_alloc(1, sizeof *index);
    for (size_t at = 0, length; at < data.size; at += length) {
        Token token = next_token(index, data, at);
        gn_list_push(&tokens, token);
        length = token.distance ? token.length : 1;
        for (size_t i = length > INDEXED_MATCH ? length - SHORTEST_MATCH : 1; i < length; i++)
            remember(index, data, at + i);
    }
    free(index);
    return tokens;
}

/* Numbers come in doubling ranges, each with 2^`grain` symbols. */
static Spelling spell(uint32_t number, uint32_t grain, uint32_t first_symbol)
{
    uint32_t bits = 31 - (uint32_t)__builtin_clz(number | 1u << grain) - grain;
    return (Spelling){first_symbol + (bits << grain) + (number >> bits),
                      number & ((1u << bits) - 1), bits};
}

static Spelling spell_length(Token token)
{
    if (token.distance == 0) return (Spelling){token.length, 0, 0};
    if (token.length == LONGEST_MATCH) return (Spelling){LENGTH_SYMBOLS - 1, 0, 0};
    return spell(token.length - 3u, 2, END_OF_BLOCK + 1);
}

static Spelling spell_distance(Token token)
{
    return spell(token.distance - 1u, 1, 0);
}

static int compare_leaves(const void *a, const void *b)
{
    return (gn_load64(a) > gn_load64(b)) - (gn_load64(a) < gn_load64(b));
}

/* Huffman's method, over leaves that are a count above a 16-bit symbol, the rarest first. Each
 * count is shifted right by `flattening`. False if a word came out too long. */
static bool grow_tree(Code *code, const uint64_t *leaves, size_t count, uint32_t flattening)
{
    uint64_t weights[2 * LENGTH_SYMBOLS] = {0};
    size_t parents[2 * LENGTH_SYMBOLS] = {0}, leaf = 0, branch = count, root = 2 * count - 2;
    for (size_t i = 0; i < count; i++) weights[i] = (leaves[i] >> 16 >> flattening) + 1;
    for (size_t node = count; node <= root; node++) {
        for (int32_t side = 0; side < 2; side++) {
            bool leafy = leaf < count && (branch == node || weights[leaf] <= weights[branch]);
            size_t child = leafy ? leaf++ : branch++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t depth = 0;
        for (size_t node = i; node != root; node = parents[node]) depth++;
        if (depth > LONGEST_CODE) return false;
        code->bits[leaves[i] & 0xFFFF] = depth;
    }
    return true;
}

static uint32_t reversed(uint32_t word, uint32_t bits)
{
    uint32_t result = 0;
    for (; bits > 0; bits--, word >>= 1) result = result << 1 | (word & 1);
    return result;
}

static void make_code(Code *code)
{
    uint64_t leaves[LENGTH_SYMBOLS];
    size_t count = 0;
    for (uint32_t symbol = 0; symbol < LENGTH_SYMBOLS; symbol++) {
        /* Decoders want a complete code, which takes two symbols. */
        if (code->counts[symbol] > 0 || symbol < 2)
            leaves[count++] = (uint64_t)code->counts[symbol] << 16 | symbol;
    }
    qsort(leaves, count, sizeof *leaves, compare_leaves);
    uint32_t flattening = 0;
    while (!grow_tree(code, leaves, count, flattening)) flattening++;
    for (uint32_t bits = 1, word = 0; bits <= LONGEST_CODE; bits++, word <<= 1) {
        for (uint32_t symbol = 0; symbol < LENGTH_SYMBOLS; symbol++) {
            if (code->bits[symbol] == bits) code->words[symbol] = reversed(word++, bits);
        }
    }
}

/* It stores 8 bytes at a time, so there must be that much room to spare. */
static void put(Writer *writer, uint32_t value, uint32_t bits)
{
    writer->held |= (uint64_t)value << writer->held_bits;
    writer->held_bits += bits;
    gn_store64(writer->at, writer->held);
    writer->at += writer->held_bits / 8;
    writer->held >>= writer->held_bits & ~7u;
    writer->held_bits %= 8;
}

static void put_spelling(Writer *writer, const Code *code, Spelling spelling)
{
    uint32_t bits = code->bits[spelling.symbol];
    put(writer, code->words[spelling.symbol] | spelling.extra << bits, bits + spelling.extra_bits);
}

/* The words' lengths are themselves coded. Here each takes four bits, and none is a repeat. */
static void put_header(Writer *writer, const Code *lengths, const Code *distances)
{
    put(writer, 0x0178, 16); /* zlib: deflate, with a window of 32 KiB. */
    put(writer, 1, 1);       /* The last block... */
    put(writer, 2, 2);       /* ...with codes of its own. */
    put(writer, LENGTH_SYMBOLS - 257, 5);
    put(writer, DISTANCE_SYMBOLS - 1, 5);
    put(writer, 19 - 4, 4);
    for (int32_t i = 0; i < 19; i++) put(writer, i < 3 ? 0 : 4, 3); /* The repeats come first. */
    for (size_t i = 0; i < LENGTH_SYMBOLS; i++) put(writer, reversed(lengths->bits[i], 4), 4);
    for (size_t i = 0; i < DISTANCE_SYMBOLS; i++) put(writer, reversed(distances->bits[i], 4), 4);
}

void gn_sparse_deflate(GnBytes data, GnBuffer *out)
{
    Tokens tokens = find_matches(data);
    Code lengths = {.counts[END_OF_BLOCK] = 1}, distances = {0};
    for (size_t i = 0; i < tokens.count; i++) {
        lengths.counts[spell_length(tokens.items[i]).symbol]++;
        if (tokens.items[i].distance) distances.counts[spell_distance(tokens.items[i]).symbol]++;
    }
    make_code(&lengths);
    make_code(&distances);

    /* A token takes at most 48 bits, and all else under 200 bytes. */
    Writer writer = {.at = gn_buffer_extend(out, 6 * tokens.count + 200)};
    put_header(&writer, &lengths, &distances);
    for (size_t i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        put_spelling(&writer, &lengths, spell_length(token));
        if (token.distance) put_spelling(&writer, &distances, spell_distance(token));
    }
    put_spelling(&writer, &lengths, (Spelling){END_OF_BLOCK, 0, 0});
    put(&writer, 0, (8 - writer.held_bits) % 8);
    put(&writer, __builtin_bswap32(libdeflate_adler32(1, data.data, data.size)), 32);
    gn_buffer_truncate(out, (size_t)(writer.at - (uint8_t *)out->data));
    free(tokens.items);
}
