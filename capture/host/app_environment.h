/* What an `app` finds around it: Mesa's software drivers, set to draw the same pixels on every
 * processor, and none of the user's desktop. */
#ifndef GN_CAPTURE_HOST_APP_ENVIRONMENT_H
#define GN_CAPTURE_HOST_APP_ENVIRONMENT_H

#include "capture/host/linked.h"
#include "capture/host/xvfb.h"

/* Replaces the user's settings for Mesa and the toolkits, in this process's own environment. The
 * server needs that as much as the program does. */
void gn_app_pin_drivers(void);

/* The rest of the program's variables, for GnLinkedDesc. They last as long as the process. */
const GnEnvVariable *gn_app_environment(GnSession *session, const GnXvfb *server);

/* Whether the software driver is installed. `interface` is "GLX" or "EGL". */
bool gn_app_has_opengl_driver(const char *interface);
bool gn_app_has_vulkan_driver(void);

#endif
