/* A cmocka test that holds the clock to its golden, through the capture library. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <gnista/capture.h>

#include "clock.h"

static GnPixels pixels_of(cairo_surface_t *surface)
{
    return gn_pixels(cairo_image_surface_get_data(surface), cairo_image_surface_get_width(surface),
                     cairo_image_surface_get_height(surface),
                     cairo_image_surface_get_stride(surface), GN_PIXELS_BGRA_PREMULTIPLIED);
}

static void ten_past_ten(void **state)
{
    (void)state;
    cairo_surface_t *surface = draw_clock(610);
    gn_assert_capture("ten-past-ten", pixels_of(surface));
    cairo_surface_destroy(surface);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ten_past_ten)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
