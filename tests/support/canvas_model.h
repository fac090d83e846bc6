/* The model of draw_model.h, for a canvas's pictures, maps, text, triangles and darkness, and for
 * the draws of a view that match those. */
#ifndef GN_TESTS_SUPPORT_CANVAS_MODEL_H
#define GN_TESTS_SUPPORT_CANVAS_MODEL_H

#include "gnista/errors.h"
#include "render/raster/kernels/kernels.h"

/* Points a record's span at its items. */
#define POINT_SPAN(list, items, number) \
    ((list).span = (GnRecordSpan){(int32_t)((char *)(items) - (char *)&(list)), (uint32_t)(number)})

/* Makes random draws with random pens, and holds each pixel, and the history of one, to the model.
 */
bool model_check_canvas(const GnKernels *kernels, uint64_t seed, int32_t rounds, GnError *err);

/* Holds a picture's blending to the model, for every alpha of a pixel at every opacity. */
bool model_check_picture_blending(const GnKernels *kernels, GnError *err);

#endif
