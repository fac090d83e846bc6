/* SDL2 that is linked into the program. No preloaded function can stand in front of it, but every
 * SDL2 calls its own functions through a table, and first offers that table to the library that
 * SDL_DYNAMIC_API names: this one. A static copy's table is filled from the shared SDL2, and then
 * our functions are put in their places.
 *
 * The table has no names. To find a function's place, the shared SDL2's table is filled with two
 * markers, and the function is called to see which it reaches. That gives one bit of the place. */
#include "capture/preload/sdl2/sdl2.h"

#include <dlfcn.h>
#include <link.h>

typedef void (*Function)(void);
typedef Sint32 (*Entry)(Uint32 version, void *table, Uint32 size);

static struct {
    Function *shared_table;
    size_t shared_count;
    int marker_reached;
} self;

static void reach_zero(void)
{
    self.marker_reached = 0;
}

static void reach_one(void)
{
    self.marker_reached = 1;
}

static size_t place_of(Function function)
{
    size_t place = 0;
    for (size_t bit = 1; bit < self.shared_count; bit *= 2) {
        for (size_t i = 0; i < self.shared_count; i++)
            self.shared_table[i] = i & bit ? reach_one : reach_zero;
        function();
        place |= self.marker_reached ? bit : 0;
    }
    return place;
}

/* Our own entry in the dynamic section. On most processors the loader has made it an address. */
static const void *own_table(const struct link_map *library, ElfW(Sxword) tag)
{
    const ElfW(Dyn) *entry = library->l_ld;
    while (entry->d_tag != tag) entry++;
    ElfW(Addr) address = entry->d_un.d_ptr;
    return (const void *)(address < library->l_addr ? address + library->l_addr : address);
}

static void put_ours_in(Function *table, size_t count, void *sdl)
{
    struct dl_find_object found;
    _dl_find_object(&self, &found);
    const struct link_map *library = found.dlfo_link_map;
    const ElfW(Sym) *symbols = own_table(library, DT_SYMTAB);
    const char *names = own_table(library, DT_STRTAB);
    uint32_t symbol_count = ((const uint32_t *)own_table(library, DT_HASH))[1];

    size_t size = self.shared_count * sizeof *table;
    Function *saved = malloc(size);
    if (!saved) gn_give_up("out of memory", "");
    memcpy(saved, self.shared_table, size);
    for (const ElfW(Sym) *symbol = symbols; symbol < symbols + symbol_count; symbol++) {
        const char *name = names + symbol->st_name;
        if (symbol->st_shndx == SHN_UNDEF || strncmp(name, "SDL_", strlen("SDL_")) != 0 ||
            strcmp(name, "SDL_DYNAPI_entry") == 0)
            continue;
        Function theirs = (Function)gn_find_in(sdl, name);
        size_t place = theirs ? place_of(theirs) : count;
        if (place < count) table[place] = (Function)(library->l_addr + symbol->st_value);
    }
    memcpy(self.shared_table, saved, size);
    free(saved);
}

static Sint32 replace_static_copy(Uint32 version, void *table, Uint32 size)
{
    void *sdl = dlopen("libSDL2-2.0.so.0", RTLD_LAZY);
    if (!sdl)
        gn_link_refuse(
            "has SDL2 linked into it, and is replayed on the system's shared SDL2, which "
            "is missing: install it (libsdl2-2.0-0)");
    REAL(SDL_GetRevision)(); /* Any first call has it offer its table. */
    if (!self.shared_table || ((Entry)gn_sdl_find("SDL_DYNAPI_entry"))(version, table, size) != 0)
        gn_link_refuse(
            "has SDL2 linked into it, for which the system's shared SDL2 cannot stand in: "
            "install a newer one, or write `app` in place of `sdl`");
    put_ours_in(table, size / sizeof(Function), sdl);
    gn_link_claim();
    return 0;
}

Sint32 SDL_DYNAPI_entry(Uint32 version, void *table, Uint32 size);

Sint32 SDL_DYNAPI_entry(Uint32 version, void *table, Uint32 size)
{
    Dl_info place;
    if (!gn_sdl_holds(table) || !dladdr(table, &place))
        return replace_static_copy(version, table, size);
    self.shared_table = table;
    self.shared_count = size / sizeof(Function);
    void *sdl = dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    return ((Entry)gn_find_in(sdl, "SDL_DYNAPI_entry"))(version, table, size);
}
