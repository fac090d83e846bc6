/* OpenGL's swaps, through GLX and EGL. Mesa's software driver puts the picture in the window before
 * a swap returns. */
#include "capture/preload/x11/x11.h"

#include <EGL/egl.h>
#include <GL/glx.h>

typedef void (*Function)(void);
typedef EGLBoolean SwapWithDamage(EGLDisplay display, EGLSurface surface, const EGLint *areas,
                                  EGLint count);
SwapWithDamage eglSwapBuffersWithDamageKHR, eglSwapBuffersWithDamageEXT;

void *gn_gl_find(const char *name)
{
    void *found = gn_find_loaded(name);
    if (!found && gn_find_loaded("eglGetProcAddress"))
        found = (void *)REAL(eglGetProcAddress)(name);
    if (!found && gn_find_loaded("glXGetProcAddressARB"))
        found = (void *)REAL(glXGetProcAddressARB)((const GLubyte *)name);
    return found;
}

static void swapped(void)
{
    static bool has_version;
    const char *version = has_version ? NULL : (const char *)GL(glGetString)(GL_VERSION);
    if (version) gn_versions_report_mesa(version);
    has_version |= version != NULL;
    gn_frames_swapped();
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

void glXSwapBuffers(Display *display, GLXDrawable drawable)
{
    REAL(glXSwapBuffers)(display, drawable);
    swapped();
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface)
{
    EGLBoolean done = REAL(eglSwapBuffers)(display, surface);
    if (done) swapped();
    return done;
}

/* The areas are only a hint. */
EGLBoolean eglSwapBuffersWithDamageKHR(EGLDisplay display, EGLSurface surface, const EGLint *areas,
                                       EGLint count)
{
    (void)areas, (void)count;
    return eglSwapBuffers(display, surface);
}

EGLBoolean eglSwapBuffersWithDamageEXT(EGLDisplay display, EGLSurface surface, const EGLint *areas,
                                       EGLint count)
{
    return eglSwapBuffersWithDamageKHR(display, surface, areas, count);
}

Function glXGetProcAddressARB(const GLubyte *name)
{
    return (Function)gn_hook_substitute((const char *)name,
                                        (void *)REAL(glXGetProcAddressARB)(name));
}

Function glXGetProcAddress(const GLubyte *name)
{
    return glXGetProcAddressARB(name);
}

Function eglGetProcAddress(const char *name)
{
    return (Function)gn_hook_substitute(name, (void *)REAL(eglGetProcAddress)(name));
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
