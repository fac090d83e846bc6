/* A small formatter: parse one conversion, render it to a run of bytes, pad it. */
#include "gnista/format.h"

typedef struct Writer {
    char *at;
    char *last; /* Where the NUL goes when the text is cut. */
} Writer;

typedef struct Conversion {
    bool left, zeros, wide;
    int32_t width, precision;
} Conversion;

static void put(Writer *writer, char c, int32_t count)
{
    for (; count > 0 && writer->at < writer->last; count--) *writer->at++ = c;
}

static void put_padded(Writer *writer, Conversion how, const char *text, int32_t length)
{
    int32_t padding = how.width - length;
    if (how.zeros && length > 0 && *text == '-') put(writer, *text++, 1), length--;
    if (!how.left) put(writer, how.zeros ? '0' : ' ', padding);
    for (int32_t i = 0; i < length; i++) put(writer, text[i], 1);
    if (how.left) put(writer, ' ', padding);
}

static void put_number(Writer *writer, Conversion how, char kind, uint64_t bits)
{
    const char *digits = kind == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    uint64_t base = kind == 'x' || kind == 'X' ? 16 : 10;
    bool negative = kind == 'd' && (int64_t)bits < 0;
    if (negative) bits = 0 - bits;

    char text[24];
    int32_t start = sizeof text;
    do {
        text[--start] = digits[bits % base];
        bits /= base;
    } while (bits != 0);
    if (negative) text[--start] = '-';
    put_padded(writer, how, text + start, (int32_t)sizeof text - start);
}

static int32_t read_count(const char **format, va_list *arguments)
{
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    int32_t count = 0;
    for (; **format >= '0' && **format <= '9'; ++*format) count = count * 10 + (**format - '0');
    return count;
}

/* Reads up to the letter that ends a conversion. */
static Conversion read_conversion(const char **format, va_list *arguments)
{
    Conversion how = {.precision = INT32_MAX};
    for (; **format == '-' || **format == '0'; ++*format)
        *(**format == '-' ? &how.left : &how.zeros) = true;
    how.width = read_count(format, arguments);
    if (**format == '.') {
        ++*format;
        how.precision = read_count(format, arguments);
    }
    for (; **format == 'l' || **format == 'z'; ++*format) how.wide = true;
    return how;
}

static void convert(Writer *writer, Conversion how, char kind, va_list *arguments)
{
    if (kind == 's') {
        const char *text = va_arg(*arguments, const char *);
        int32_t length = 0;
        while (length < how.precision && text[length] != '\0') length++;
        put_padded(writer, how, text, length);
    } else if (kind == 'c') {
        put(writer, (char)va_arg(*arguments, int), 1);
    } else if (kind == '%') {
        put(writer, '%', 1);
    } else if (how.wide) {
        put_number(writer, how, kind, va_arg(*arguments, uint64_t));
    } else {
        int32_t value = va_arg(*arguments, int32_t);
        put_number(writer, how, kind, kind == 'd' ? (uint64_t)value : (uint32_t)value);
    }
}

size_t gn_format_list(char *out, size_t capacity, const char *format, va_list arguments)
{
    Writer writer = {out, out + capacity - 1};
    va_list rest;
    va_copy(rest, arguments);
    while (*format != '\0') {
        if (*format++ != '%') {
            put(&writer, format[-1], 1);
            continue;
        }
        Conversion how = read_conversion(&format, &rest);
        if (*format != '\0') convert(&writer, how, *format++, &rest);
    }
    va_end(rest);
    size_t length = (size_t)(writer.at - out);
    out[length] = '\0';
    return length;
}

size_t gn_format(char *out, size_t capacity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = gn_format_list(out, capacity, format, arguments);
    va_end(arguments);
    return length;
}
