/* Which host a kind of program has. */
#include "capture/host/hosts.h"

const GnHost *gn_host_of(const GnScenario *scenario)
{
    static const GnHost *const hosts[] = {&gn_host_command, &gn_host_sdl, &gn_host_app};
    for (size_t i = 0; i < GN_COUNT(hosts); i++) {
        if (hosts[i]->traits == scenario->traits) return hosts[i];
    }
    return NULL;
}
