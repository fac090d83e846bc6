/* Kernels in AVX2: eight pixels to a store. A row's last vector overlaps the one before it, since
 * masked stores are slow on some processors. What is narrower than a vector goes to the general
 * set. */
#include "render/kernels/kernels.h"

#if defined(__x86_64__) && !defined(GN_NO_SIMD)

#include <immintrin.h>

#include "render/kernels/walks.h"

#define KERNEL static __attribute__((target("avx2")))
#define INLINE static inline __attribute__((target("avx2"), always_inline))

enum { LANES = 8 };

/* A colour and an alpha, ready for blending. */
typedef struct Ink {
    __m256i over; /* The colour, scaled by the alpha. */
    __m256i keep; /* What the alpha leaves, as a fraction for each channel; 0 for the top byte. */
} Ink;

INLINE __m256i load(const GnColor *from)
{
    return _mm256_loadu_si256((const __m256i *)from);
}

INLINE void store(GnColor *to, __m256i pixels)
{
    _mm256_storeu_si256((__m256i *)to, pixels);
}

/* The 15-bit fraction whose rounded product with any byte equals that of amount / 255. It is the
 * nearest one, but for a few amounts that need the second nearest. */
static inline int64_t fraction(uint32_t amount)
{
    int64_t nearest = (amount * 257 + 1) / 2;
    switch (amount < 128 ? amount : 255 - amount) {
    case 11:
    case 19:
    case 23:
    case 29:
    case 41:
    case 43:
    case 47:
    case 59:
    case 61:
    case 67:
    case 103: return amount < 128 ? nearest - 1 : nearest + 1;
    default: return nearest;
    }
}

INLINE Ink make_ink(GnColor color, uint32_t alpha)
{
    return (Ink){_mm256_set1_epi32((int32_t)gn_color_scale(color, alpha)),
                 _mm256_set1_epi64x(fraction(255 - alpha) * INT64_C(0x100010001))};
}

INLINE __m256i mix(__m256i under, Ink ink)
{
    __m256i low =
        _mm256_mulhrs_epi16(_mm256_unpacklo_epi8(under, _mm256_setzero_si256()), ink.keep);
    __m256i high =
        _mm256_mulhrs_epi16(_mm256_unpackhi_epi8(under, _mm256_setzero_si256()), ink.keep);
    return _mm256_add_epi8(_mm256_packus_epi16(low, high), ink.over);
}

/* For a row's ends: a half is less likely to cross a cache line, which is slow. */
INLINE void store_halves(GnColor *to, __m256i pixels)
{
    _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128(pixels));
    _mm_storeu_si128((__m128i *)(to + LANES / 2), _mm256_castsi256_si128(pixels));
}

INLINE void fill_row(GnColor *to, int32_t w, __m256i pixels)
{
    gn_prefetch_row(to, w);
    store_halves(to, pixels);
    GnColor *aligned = (GnColor *)gn_align_up((uintptr_t)(to + 1), sizeof pixels);
    for (; aligned < to + w - LANES; aligned += LANES) store(aligned, pixels);
    store_halves(to + w - LANES, pixels);
}

INLINE void blend_row(GnColor *to, int32_t w, Ink ink)
{
    /* The last vector is read first, so that the pixels it shares are blended only once. */
    __m256i last = mix(load(to + w - LANES), ink);
    for (int32_t x = 0; x < w - LANES; x += LANES) store(to + x, mix(load(to + x), ink));
    store(to + w - LANES, last);
}

INLINE void blend_short_row(GnColor *to, int32_t w, Ink ink)
{
    for (int32_t x = 0; x < w; x++)
        to[x] = (GnColor)_mm256_cvtsi256_si32(mix(_mm256_set1_epi32((int32_t)to[x]), ink));
}

KERNEL inline void copy_row(GnColor *to, const GnColor *from, size_t w)
{
    if (w >= LANES) {
        for (size_t x = 0; x < w - LANES; x += LANES) store(to + x, load(from + x));
        store(to + w - LANES, load(from + w - LANES));
    } else if (w >= 4) {
        _mm_storeu_si128((__m128i *)to, _mm_loadu_si128((const __m128i *)from));
        _mm_storeu_si128((__m128i *)(to + w - 4), _mm_loadu_si128((const __m128i *)(from + w - 4)));
    } else {
        to[0] = from[0];
        to[w / 2] = from[w / 2];
        to[w - 1] = from[w - 1];
    }
}

/* Out of line, so that `fill` needs no stack frame. */
static __attribute__((noinline)) void fill_narrow(GnColor *to, size_t stride, int32_t w, int32_t h,
                                                  GnColor color)
{
    gn_kernels_general()->fill(to, stride, w, h, color);
}

KERNEL void fill(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color)
{
    __m256i pixels = _mm256_set1_epi32((int32_t)color);
    if (w == LANES) {
        for (; h > 0; h--, to += stride) {
            gn_prefetch_row(to, LANES);
            store_halves(to, pixels);
        }
    } else if (w > LANES) {
        for (; h > 0; h--, to += stride) fill_row(to, w, pixels);
    } else {
        fill_narrow(to, stride, w, h, color);
    }
}

KERNEL void blend(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color, uint32_t alpha)
{
    if (w < LANES) {
        gn_kernels_general()->blend(to, stride, w, h, color, alpha);
        return;
    }
    Ink ink = make_ink(color, alpha);
    for (; h > 0; h--, to += stride) blend_row(to, w, ink);
}

KERNEL void spans(GnColor *to, size_t stride, const GnSpan *span, int32_t h, GnColor color,
                  uint32_t alpha)
{
    Ink ink = make_ink(color, alpha);
    for (; h > 0; h--, to += stride, span++) {
        if (span->length < LANES)
            blend_short_row(to + span->x, span->length, ink);
        else if (alpha == 255)
            fill_row(to + span->x, span->length, ink.over);
        else
            blend_row(to + span->x, span->length, ink);
    }
}

KERNEL void stamp(GnColor *to, size_t stride, const GnStamp *from)
{
    gn_walk_stamp(to, stride, *from, copy_row);
}

KERNEL void tiles(GnColor *to, size_t stride, const GnColor *const *from, int32_t count, int32_t w,
                  int32_t h)
{
    gn_walk_tiles(to, stride, from, count, w, h, copy_row);
}

const GnKernels *gn_kernels_avx2(void)
{
    static const GnKernels kernels = {"avx2", fill, blend, spans, stamp, tiles};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}

#else

const GnKernels *gn_kernels_avx2(void)
{
    return NULL;
}

#endif
