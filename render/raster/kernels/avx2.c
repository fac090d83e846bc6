/* Kernels in AVX2: eight pixels to a store. A row's last vector overlaps the one before it, since
 * masked stores are slow on some processors. What is narrower than a vector goes to the general
 * set. */
#include "render/raster/kernels/kernels.h"

#if defined(__x86_64__) && !defined(GN_NO_SIMD)

#include <immintrin.h>

#include "render/raster/kernels/walks.h"

#define KERNEL static __attribute__((target("avx2")))
#define INLINE static inline __attribute__((target("avx2"), always_inline))

enum { LANES = 8 };

typedef uint32_t Vector __attribute__((vector_size(32)));
/* An amount from 0 to 255, ready to scale the three channels of every pixel. */
typedef __m256i Fraction;

/* A colour and an alpha, ready for blending. */
typedef struct Ink {
    Vector over;   /* The colour, scaled by the alpha. */
    Fraction keep; /* What the alpha leaves. */
} Ink;

INLINE Vector load(const GnColor *from)
{
    return (Vector)_mm256_loadu_si256((const __m256i *)from);
}

/* In halves: a shuffle across them is slow. */
INLINE Vector load_reversed(const GnColor *from)
{
    __m256i swapped =
        _mm256_loadu2_m128i((const __m128i *)from, (const __m128i *)(from + LANES / 2));
    return (Vector)_mm256_shuffle_epi32(swapped, _MM_SHUFFLE(0, 1, 2, 3));
}

INLINE void store(GnColor *to, Vector pixels)
{
    _mm256_storeu_si256((__m256i *)to, (__m256i)pixels);
}

/* For a row's ends: a half is less likely to cross a cache line, which is slow. */
INLINE void store_unaligned(GnColor *to, Vector pixels)
{
    _mm256_storeu2_m128i((__m128i *)(to + LANES / 2), (__m128i *)to, (__m256i)pixels);
}

/* Lane i of the result is lane lanes[i] of the pixels. */
INLINE Vector permute(Vector pixels, Vector lanes)
{
    return (Vector)_mm256_permutevar8x32_epi32((__m256i)pixels, (__m256i)lanes);
}

/* `yes` in the lanes of the mask that are all ones, and `no` in those that are zero. */
INLINE Vector choose(Vector mask, Vector yes, Vector no)
{
    return (Vector)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
}

/* Whether any lane has any of these bits. */
INLINE bool any(Vector lanes, uint32_t bits)
{
    return !_mm256_testz_si256((__m256i)lanes, _mm256_set1_epi32((int32_t)bits));
}

INLINE __m256i low_bytes(Vector bytes)
{
    return _mm256_unpacklo_epi8((__m256i)bytes, _mm256_setzero_si256());
}

INLINE __m256i high_bytes(Vector bytes)
{
    return _mm256_unpackhi_epi8((__m256i)bytes, _mm256_setzero_si256());
}

INLINE __m256i scale_words(__m256i words, __m256i amounts)
{
    __m256i rounded = _mm256_add_epi16(_mm256_mullo_epi16(words, amounts), _mm256_set1_epi16(128));
    return _mm256_mulhi_epu16(rounded, _mm256_set1_epi16(257));
}

/* Each byte times its own amount / 255, to the nearest. */
INLINE Vector scale(Vector bytes, Vector amounts)
{
    return (Vector)_mm256_packus_epi16(scale_words(low_bytes(bytes), low_bytes(amounts)),
                                       scale_words(high_bytes(bytes), high_bytes(amounts)));
}

/* Each lane's bytes as `order` picks them, from the lowest; 0x80 gives 0. */
INLINE __m256i shuffle(Vector lanes, uint32_t order)
{
    const Vector starts = {0, 0x04040404, 0x08080808, 0x0C0C0C0C,
                           0, 0x04040404, 0x08080808, 0x0C0C0C0C};
    return _mm256_shuffle_epi8((__m256i)lanes, (__m256i)(starts + order));
}

/* Lays pixels in the alpha format over others. Red and blue go side by side in a lane's two words,
 * and so do the two greens. */
INLINE Vector blend_each(Vector under, Vector over)
{
    const __m256i words = _mm256_set1_epi16(0xFF);
    __m256i keep = shuffle(over, 0x80038003), alpha = keep ^ words;
    __m256i red_blue = _mm256_add_epi16(scale_words((__m256i)over & words, alpha),
                                        scale_words((__m256i)under & words, keep));
    __m256i greens = scale_words(shuffle(over, 0x80808001) | shuffle(under, 0x80018080),
                                 _mm256_blend_epi16(alpha, keep, 0xAA));
    Vector blended = (Vector)(red_blue | _mm256_madd_epi16(greens, _mm256_set1_epi16(256)));
    return choose((Vector)_mm256_cmpeq_epi32(keep, words), under, blended);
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
    case 0: return amount == 0 ? 0 : INT16_MAX;
    default: return nearest;
    }
}

INLINE Fraction fraction_of(uint32_t amount)
{
    return _mm256_set1_epi64x(fraction(amount) * INT64_C(0x100010001));
}

/* gn_color_scale, for each pixel. */
INLINE Vector scale_by(Vector pixels, Fraction amount)
{
    return (Vector)_mm256_packus_epi16(_mm256_mulhrs_epi16(low_bytes(pixels), amount),
                                       _mm256_mulhrs_epi16(high_bytes(pixels), amount));
}

#include "render/raster/kernels/vector_picture.h"

INLINE Ink make_ink(GnColor color, uint32_t alpha)
{
    return (Ink){splat(gn_color_scale(color, alpha)), fraction_of(255 - alpha)};
}

INLINE Vector mix(Vector under, Ink ink)
{
    return scale_by(under, ink.keep) + ink.over;
}

/* store_unaligned, for pixels that are all alike. */
INLINE void store_halves(GnColor *to, Vector pixels)
{
    _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128((__m256i)pixels));
    _mm_storeu_si128((__m128i *)(to + LANES / 2), _mm256_castsi256_si128((__m256i)pixels));
}

INLINE void fill_row(GnColor *to, int32_t w, Vector pixels)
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
    Vector last = mix(load(to + w - LANES), ink);
    for (GnColor *at = to; at < to + w - LANES; at += LANES) store(at, mix(load(at), ink));
    store(to + w - LANES, last);
}

INLINE void blend_short_row(GnColor *to, int32_t w, Ink ink)
{
    for (int32_t x = 0; x < w; x++) to[x] = mix(splat(to[x]), ink)[0];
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
    Vector pixels = splat(color);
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
    Ink ink = make_ink(color, alpha);
    if (w < LANES) {
        for (; h > 0; h--, to += stride) blend_short_row(to, w, ink);
    } else {
        for (; h > 0; h--, to += stride) blend_row(to, w, ink);
    }
}

KERNEL void spans(GnColor *to, size_t stride, const GnSpan *span, int32_t count, GnColor color,
                  uint32_t alpha)
{
    Ink ink = make_ink(color, alpha);
    for (; count > 0; count--, span++) {
        GnColor *start = to + span->y * stride + span->x;
        /* The next span is mostly right below. */
        if (alpha < 255)
            gn_prefetch_row((GnColor *)((uintptr_t)start + 2 * stride * sizeof *to), span->length);
        if (span->length < LANES)
            blend_short_row(start, span->length, ink);
        else if (alpha == 255)
            fill_row(start, span->length, ink.over);
        else
            blend_row(start, span->length, ink);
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
    static const GnKernels kernels = {"avx2", fill, blend, spans, picture, stamp, tiles};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}

#else

const GnKernels *gn_kernels_avx2(void)
{
    return NULL;
}

#endif
