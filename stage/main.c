/* The player's entry point. It is kept out of the engine's library, which C games link. */
#include "gnista/syscall.h"
#include "stage/stage.h"

int gn_main(void)
{
    return gn_stage_play();
}
