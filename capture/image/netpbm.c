/* Both kinds of header are read as words; a comment runs from # to the end of its line.
 * As in Netpbm's own library, that line end is white space: it parts words, and may be the one
 * character before the samples. */
#include "capture/image/netpbm.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Header {
    GnBytes stream;
    size_t at;
    bool ran_out;
    char word[32];
    bool is_pam;
    int64_t width, height, depth, maximum;
} Header;

/* Only a line feed ends a PAM header's line; a carriage return also ends any other comment. */
static void skip_line(Header *header)
{
    for (; header->at < header->stream.size; header->at++) {
        uint8_t byte = header->stream.data[header->at];
        if (byte == '\n' || (byte == '\r' && !header->is_pam)) return;
    }
}

/* Reads a word, and leaves `at` on what ends it. */
static const char *next_word(Header *header)
{
    size_t length = 0;
    while (header->at < header->stream.size) {
        uint8_t byte = header->stream.data[header->at];
        if (length > 0 && (isspace(byte) || byte == '#')) break;
        if (byte == '#')
            skip_line(header);
        else
            header->at++;
        if (byte != '#' && !isspace(byte) && length < sizeof header->word - 1)
            header->word[length++] = isprint(byte) ? (char)byte : '?';
    }
    header->word[length] = '\0';
    header->ran_out |= header->at == header->stream.size;
    return header->word;
}

static bool read_number(Header *header, const char *what, int64_t *value, GnError *err)
{
    char *end;
    *value = strtoll(next_word(header), &end, 10);
    return (isdigit((uint8_t)header->word[0]) && *end == '\0') ||
           gn_fail(err, "the %s should be a number, not '%s'", what, header->word);
}

static bool read_pam_fields(Header *header, GnError *err)
{
    const char *const names[] = {"WIDTH", "HEIGHT", "DEPTH", "MAXVAL"};
    int64_t *const values[] = {&header->width, &header->height, &header->depth, &header->maximum};
    while (strcmp(next_word(header), "ENDHDR") != 0) {
        size_t i = 0;
        while (i < GN_COUNT(names) && strcmp(header->word, names[i]) != 0) i++;
        if (strcmp(header->word, "TUPLTYPE") == 0) {
            if (strncmp(next_word(header), "CMYK", 4) == 0)
                return gn_fail(err, "the picture is CMYK; it should be grey or RGB");
            skip_line(header);
        } else if (i == GN_COUNT(names)) {
            return gn_fail(err, "a PAM header has no field '%s'", header->word);
        } else if (!read_number(header, names[i], values[i], err)) {
            return false;
        }
    }
    skip_line(header);
    return true;
}

static bool read_header(Header *header, GnError *err)
{
    const char *magic = next_word(header);
    bool is_pam = header->is_pam = strcmp(magic, "P7") == 0;
    header->depth = strcmp(magic, "P5") == 0 ? 1 : strcmp(magic, "P6") == 0 ? 3 : 0;
    if (!is_pam && header->depth == 0)
        return gn_fail(err, "a binary PGM, PPM or PAM picture starts with P5, P6 or P7, not '%s'",
                       magic);
    bool ok = is_pam ? read_pam_fields(header, err)
                     : read_number(header, "width", &header->width, err) &&
                           read_number(header, "height", &header->height, err) &&
                           read_number(header, "maximum", &header->maximum, err);
    if (!ok) return false;
    if (header->at < header->stream.size && header->stream.data[header->at] == '#')
        skip_line(header);
    if (!gn_image_size_allowed(header->width, header->height))
        return gn_fail(err, "the picture is %lldx%lld; the limits are 1 to %d a side and %d pixels",
                       (long long)header->width, (long long)header->height, GN_IMAGE_SIDE_LIMIT,
                       GN_IMAGE_PIXEL_LIMIT);
    if (header->depth < 1 || header->depth > 4) return gn_fail(err, "DEPTH must be from 1 to 4");
    return (header->maximum >= 1 && header->maximum <= 65535) ||
           gn_fail(err, "the maximum sample must be from 1 to 65535");
}

static uint32_t take_sample(const uint8_t **at, uint32_t maximum)
{
    uint32_t value = *(*at)++;
    if (maximum > 255) value = value << 8 | *(*at)++;
    if (maximum == 255) return value;
    if (maximum == 65535) return value >> 8;
    return value >= maximum ? 255 : (value * 255 + maximum / 2) / maximum;
}

bool gn_netpbm_is_16_bit(GnBytes stream)
{
    Header header = {.stream = stream};
    GnError ignored;
    return read_header(&header, &ignored) && header.maximum > 255;
}

GnNetpbmResult gn_netpbm_next(GnBytes *stream, GnImage *out, GnError *err)
{
    while (stream->size > 0 && isspace(*stream->data)) stream->data++, stream->size--;
    Header header = {.stream = *stream};
    if (header.stream.size > GN_NETPBM_HEADER_LIMIT) header.stream.size = GN_NETPBM_HEADER_LIMIT;
    GnError why;
    bool ok = read_header(&header, &why);
    if (header.ran_out || header.at == header.stream.size) {
        if (stream->size <= GN_NETPBM_HEADER_LIMIT) return GN_NETPBM_INCOMPLETE;
        ok = gn_fail(&why, "the header is longer than %d bytes", GN_NETPBM_HEADER_LIMIT);
    }
    if (!ok) {
        gn_error_set(err, "%s", why.message);
        return GN_NETPBM_BAD;
    }
    uint32_t maximum = (uint32_t)header.maximum;
    size_t samples = (size_t)(header.width * header.height * header.depth);
    size_t size = header.at + 1 + samples * (maximum > 255 ? 2 : 1);
    if (stream->size < size) return GN_NETPBM_INCOMPLETE;

    *out = gn_image_make((int32_t)header.width, (int32_t)header.height, 0);
    const uint8_t *at = stream->data + header.at + 1;
    for (size_t i = 0; i < gn_image_area(*out); i++) {
        uint32_t red = take_sample(&at, maximum);
        uint32_t green = header.depth >= 3 ? take_sample(&at, maximum) : red;
        uint32_t blue = header.depth >= 3 ? take_sample(&at, maximum) : red;
        uint32_t alpha = header.depth % 2 == 0 ? take_sample(&at, maximum) : 255;
        out->pixels[i] = gn_pixel_rgba(red, green, blue, alpha);
    }
    *stream = (GnBytes){stream->data + size, stream->size - size};
    return GN_NETPBM_PICTURE;
}
