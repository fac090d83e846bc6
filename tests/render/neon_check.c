/* Holds the NEON kernels to the model. tests/e2e/neon_test.sh builds it for aarch64. */
#include <stdio.h>

#include "tests/support/canvas_model.h"
#include "tests/support/draw_model.h"

int main(void)
{
    GnError err = {"this build has no NEON kernels"};
    const GnKernels *neon = gn_kernels_neon();
    bool ok = neon && gn_kernels_best() == neon && model_check_blending(neon, &err) &&
              model_check_draws(neon, 1, 4000, &err) && model_check_picture_blending(neon, &err) &&
              model_check_canvas(neon, 1, 2500, &err);
    puts(ok ? "the NEON kernels equal the model" : err.message);
    return !ok;
}
