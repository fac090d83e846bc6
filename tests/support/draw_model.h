/* One plain model of what every primitive does to a single pixel, which judges all the kernels. It
 * needs only libc, so that it also runs cross-compiled. */
#ifndef GN_TESTS_SUPPORT_DRAW_MODEL_H
#define GN_TESTS_SUPPORT_DRAW_MODEL_H

#include "gnista/errors.h"
#include "render/raster/kernels/kernels.h"

/* Makes random draws on views of odd sizes, with random clips and cameras and coordinates from all
 * over int32. Holds each pixel, and the history of one of them, to the model. */
bool model_check_draws(const GnKernels *kernels, uint64_t seed, int32_t rounds, GnError *err);

/* Holds blending to the model for every alpha, over every value of every channel. */
bool model_check_blending(const GnKernels *kernels, GnError *err);

#endif
