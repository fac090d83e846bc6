/* A subcommand describes itself in one table, which gives its parser and its --help.
 * tools/commands/NAME.c defines `const GnCommand gn_command_NAME`, and the build lists it. */
#ifndef GN_TOOLS_CLI_COMMAND_H
#define GN_TOOLS_CLI_COMMAND_H

#include <stdio.h>

#include "gnista/errors.h"
#include "support/heap.h"
#include "support/status.h"

/* For max_operands. */
#define GN_ANY_NUMBER SIZE_MAX

typedef struct GnOption {
    const char *name;  /* "--out" or "-j"; "-o, --out" gives it both spellings. */
    const char *value; /* "DIR", or NULL for a switch. */
    const char *help;  /* One short line. */
} GnOption;

typedef struct GnArgs GnArgs;

typedef struct GnCommand {
    const char *name;
    const char *operands; /* "SCENARIO FRAME X Y" */
    size_t min_operands, max_operands;
    const char *summary;     /* One line, in lower case, with no full stop. */
    const char *details;     /* A paragraph with its own line breaks, or NULL. */
    const GnOption *options; /* Ends with an all-zero entry; NULL for none. */
    const char *example;     /* One or more command lines. */
    GnStatus (*run)(const GnArgs *args);
} GnCommand;

typedef struct GnGivenOption {
    const GnOption *option;
    const char *value;
    bool was_questioned; /* There has been a warning that it repeats an earlier one. */
} GnGivenOption;

/* A parsed command line. Its strings are argv's own. */
struct GnArgs {
    const GnCommand *command;
    GN_LIST(const char *) operands;
    GN_LIST(GnGivenOption) given;
};

#define GN_COMMAND(name) extern const GnCommand gn_command_##name;
#include "commands.inc"
#undef GN_COMMAND

/* Parses what follows the command's name, and runs it. Options may stand anywhere, as
 * `--out DIR`, `--out=DIR`, `-j 4` or `-j4`; `--` ends them. */
GnStatus gn_command_execute(const GnCommand *command, int count, char *const *words);

/* Writes the command's --help text. */
void gn_command_help(const GnCommand *command, FILE *out);

/* The value of the `index`th use of an option, by any of its spellings; NULL past the last. */
const char *gn_args_each(const GnArgs *args, const char *name, size_t index);

/* The value that an option was last given, or `fallback`. This and the functions below are for
 * options that are given once, and warn of one that is given again. */
const char *gn_args_text(const GnArgs *args, const char *name, const char *fallback);

/* Whether an option was given. */
bool gn_args_has(const GnArgs *args, const char *name);

/* `text` as a whole number from `low` to `high`; anything else is a usage error about `what`. */
int64_t gn_args_parse_number(const GnArgs *args, const char *what, const char *text, int64_t low,
                             int64_t high);

/* An option's value as by gn_args_parse_number, or `fallback` if it was not given. */
int64_t gn_args_number(const GnArgs *args, const char *name, int64_t low, int64_t high,
                       int64_t fallback);

/* Reports wrong usage, points to --help, and exits with status 2. */
_Noreturn void gn_args_refuse(const GnArgs *args, const char *format, ...) GN_PRINTF(2, 3);

/* Prints the error on standard error, and returns GN_STATUS_BAD_INPUT. */
GnStatus gn_complain(const GnError *err);

#endif
