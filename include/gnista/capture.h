/* Golden frames for any renderer: hand over a name and pixels, and learn whether they are the
 * accepted ones (docs/testing-a-renderer.md). For C and C++; link with `pkg-config gnista-capture`.
 *
 * The golden of "shapes/circle" is golden_frames/shapes/circle/. Pixels that differ from it, or
 * have none yet, wait in gnista-out/ for `gnista accept`, and show in the report there.
 * $GNISTA_GOLDEN, $GNISTA_OUT and $GNISTA_VARIANT choose other folders. Any thread may call. */
#ifndef GNISTA_CAPTURE_H
#define GNISTA_CAPTURE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Names give the order of the bytes in memory. X is a byte that means nothing. */
typedef enum GnPixelFormat {
    GN_PIXELS_RGBA,
    GN_PIXELS_BGRA,
    GN_PIXELS_RGBX,
    GN_PIXELS_BGRX,
    GN_PIXELS_RGB,
    GN_PIXELS_BGR,
    GN_PIXELS_RGB565, /* 16 bits, little-endian, red on top; widened by repeating the high bits. */
    GN_PIXELS_GREY,
    GN_PIXELS_INDEXED,           /* One byte, into `palette`. */
    GN_PIXELS_BGRA_PREMULTIPLIED /* As Cairo's ARGB32. */
} GnPixelFormat;

typedef struct GnPixels {
    const void *data; /* The top row. */
    int32_t width, height;
    ptrdiff_t stride; /* Bytes from a row to the one below, which may be negative; 0 if packed. */
    GnPixelFormat format;
    const uint8_t *palette; /* For GN_PIXELS_INDEXED: red, green, blue and alpha for each colour. */
    int32_t palette_size;
} GnPixels;

typedef struct GnCaptureArea {
    int32_t x, y, width, height;
} GnCaptureArea;

/* What may be overlooked. All zeros is exact. */
typedef struct GnCaptureOptions {
    int32_t tolerance; /* The largest difference in a channel that counts as none. */
    const GnCaptureArea *ignored;
    size_t ignored_count;
} GnCaptureOptions;

/* What may still differ after that. All zeros is nothing. */
typedef struct GnCaptureAllowance {
    int32_t pixels;
    double percent; /* Of the picture's pixels. The larger of the two counts. */
    int edges;      /* If not 0, pixels that differ only as anti-aliasing does, however many. */
} GnCaptureAllowance;

typedef struct GnCaptureResult {
    int status;         /* 0: as expected. 1: different, or no golden. 2: bad arguments or files. */
    char message[2048]; /* What differs and where; after a pass, what it took to pass. */
} GnCaptureResult;

/* Describes pixels that need no palette. */
GnPixels gn_pixels(const void *data, int32_t width, int32_t height, ptrdiff_t stride,
                   GnPixelFormat format);

/* Compares pixels exactly with their golden. A name is a relative path, used once in a process. */
GnCaptureResult gn_capture(const char *name, GnPixels pixels);

/* gn_capture with a tolerance. */
GnCaptureResult gn_capture_with(const char *name, GnPixels pixels, GnCaptureOptions options);

/* gn_capture_with, and an allowance. */
GnCaptureResult gn_capture_allowing(const char *name, GnPixels pixels, GnCaptureOptions options,
                                    GnCaptureAllowance allow);

/* gn_capture as a cmocka assertion. */
#define gn_assert_capture(name, ...)                                      \
    do {                                                                  \
        GnCaptureResult gn_captured = gn_capture(name, __VA_ARGS__);      \
        if (gn_captured.status != 0) fail_msg("%s", gn_captured.message); \
    } while (0)

#ifdef __cplusplus
}
#endif
#endif
