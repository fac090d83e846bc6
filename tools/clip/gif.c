/* GIF, through giflib. Each step has a palette of its own, and a GIF's unit of time is the tick.
 * giflib writes only to memory here, so it can fail only by a bug of ours. */
#include <gif_lib.h>

#include "support/heap.h"
#include "tools/clip/format.h"
#include "tools/clip/quantize.h"

#define GIF_TRAILER ";"

static int on_write(GifFileType *gif, const GifByteType *data, int size)
{
    gn_buffer_add(gif->UserData, data, (size_t)size);
    return size;
}

static void must(int result)
{
    GN_ASSERT(result == GIF_OK);
}

static GifFileType *begin_part(GnBuffer *out)
{
    GifFileType *gif = EGifOpen(out, on_write, NULL);
    GN_ASSERT(gif != NULL);
    return gif;
}

/* giflib takes each part for a whole file, and ends it with a trailer. */
static void end_part(GifFileType *gif)
{
    GnBuffer *out = gif->UserData;
    size_t size = out->size;
    must(EGifCloseFile(gif, NULL));
    gn_buffer_truncate(out, size);
}

static void add_header(GnBuffer *out, int32_t width, int32_t height, uint32_t step_count)
{
    (void)step_count;
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    static const char application[] = "NETSCAPE2.0";
    GifFileType *gif = begin_part(out);
    EGifSetGifVersion(gif, true);
    must(EGifPutScreenDesc(gif, width, height, 8, 0, NULL));
    must(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    must(EGifPutExtensionBlock(gif, sizeof application - 1, application));
    must(EGifPutExtensionBlock(gif, sizeof loop_for_ever, loop_for_ever));
    must(EGifPutExtensionTrailer(gif));
    end_part(gif);
}

static void add_step(GnBuffer *out, const GnClipStep *step)
{
    GnImage changes = step->changes;
    GnPalette palette;
    uint8_t *indices = gn_heap_alloc(gn_image_area(changes), 1);
    gn_quantize(changes, &palette, indices);

    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = (int)step->ticks,
                                    .TransparentColor = NO_TRANSPARENT_COLOR};
    GifColorType colors[GN_PALETTE_CAPACITY] = {{0}};
    for (uint32_t i = 0; i < palette.count; i++) {
        uint32_t color = palette.colors[i];
        colors[i] = (GifColorType){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
        if (color == GN_PIXEL_CLEAR) control.TransparentColor = (int)i;
    }
    int bits = GifBitSize((int)palette.count);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    GifByteType extension[4];

    GifFileType *gif = begin_part(out);
    int size = (int)EGifGCBToExtension(&control, extension);
    must(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, size, extension));
    must(EGifPutImageDesc(gif, step->x, step->y, changes.width, changes.height, false, &map));
    must(EGifPutLine(gif, indices, (int)gn_image_area(changes)));
    end_part(gif);
    free(indices);
}

static void add_trailer(GnBuffer *out)
{
    gn_buffer_add(out, GIF_TRAILER, 1);
}

const GnClipFormat gn_clip_gif = {add_header, add_step, add_trailer};
