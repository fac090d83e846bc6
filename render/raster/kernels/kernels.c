/* The choice among the kernels. A view makes it once, when it is made. */
#include "render/raster/kernels/kernels.h"

#include "gnista/harness.h"

const GnKernels *gn_kernels_best(void)
{
#ifndef GN_NO_SIMD
    if (gn_harness()->simd && gn_kernels_avx2()) return gn_kernels_avx2();
    if (gn_harness()->simd && gn_kernels_neon()) return gn_kernels_neon();
#endif
    return gn_kernels_general();
}
