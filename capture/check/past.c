/* Whatever its source, a picture enters the set under the hash that it really has. */
#include "capture/check/past.h"

#include "capture/image/hash.h"
#include "capture/image/png.h"
#include "support/message.h"

typedef struct Picker {
    const GnWantedPictures *wanted;
    GnPictureSet *pictures;
} Picker;

static void pick(void *user, uint64_t hash, GnBytes png)
{
    const Picker *picker = user;
    bool is_wanted = false;
    for (size_t i = 0; i < picker->wanted->count; i++)
        is_wanted |= picker->wanted->items[i] == hash;
    GnImage image;
    GnError ignored;
    if (!is_wanted || !gn_png_decode("the cache", png, &image, &ignored)) return;
    GnFrame frame = {.size = {image.width, image.height}, .hash = gn_image_hash(image)};
    gn_picture_set_add(picker->pictures, &frame, image);
    gn_image_free(&image);
}

bool gn_past_add_pictures(const GnPast *past, GnVerdict *verdict, GnWantedPictures *wanted)
{
    gn_messages_read(past->frames, pick, &(Picker){wanted, &verdict->pictures});
    if (!past->build) return false;
    size_t departure;
    if (gn_run_for_pictures(past->build, &verdict->expected, wanted, &verdict->pictures,
                            &departure))
        return true;
    if (past->is_named)
        gn_buffer_format(&verdict->text,
                         "the baseline is not the golden's build: it does not match from frame %s "
                         "on, so only its pictures with a golden hash are used\n",
                         gn_frame_name(gn_manifest_at_or_last(&verdict->expected, departure)).text);
    return false;
}
