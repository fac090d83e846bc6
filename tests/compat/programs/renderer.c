/* A renderer's test, on release 0.1's capture library. */
#include <capture.h>
#include <gnista/capture.h>
#include <stdio.h>

int main(void)
{
    uint8_t pixels[16][16][3];
    for (int32_t y = 0; y < 16; y++) {
        for (int32_t x = 0; x < 16; x++) {
            pixels[y][x][0] = (uint8_t)(16 * x);
            pixels[y][x][1] = (uint8_t)(16 * y);
            pixels[y][x][2] = 128;
        }
    }
    GnCaptureArea corner = {0, 0, 2, 2};
    GnCaptureResult result = gn_capture_with("ramp", gn_pixels(pixels, 16, 16, 0, GN_PIXELS_RGB),
                                             (GnCaptureOptions){1, &corner, 1});
    puts(result.message);
    return result.status;
}
