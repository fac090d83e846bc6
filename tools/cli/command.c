/* Parses a command line against a command's table. */
#include "tools/cli/command.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "support/nearest.h"
#include "tools/cli/terminal.h"

/* Whether the first `length` bytes of `word` are one of the option's spellings. */
static bool is_spelled(const GnOption *option, const char *word, size_t length)
{
    for (const char *name = option->name; *name != '\0'; name += strspn(name, ", ")) {
        size_t size = strcspn(name, ",");
        if (size == length && memcmp(name, word, length) == 0) return true;
        name += size;
    }
    return false;
}

static const GnOption *find_option(const GnArgs *args, const char *word, size_t length)
{
    GnNearest nearest = {.word = word};
    for (const GnOption *option = args->command->options; option && option->name; option++) {
        if (is_spelled(option, word, length)) return option;
        gn_nearest_offer(&nearest, strrchr(option->name, ' ') ? strrchr(option->name, ' ') + 1
                                                              : option->name);
    }
    if (gn_nearest_is_close(&nearest))
        gn_args_refuse(args, "unknown option '%s'; did you mean '%s'?", word, nearest.best);
    gn_args_refuse(args, "unknown option '%s'", word);
}

/* Reads the option at words[0], and returns how many more words it took. */
static int read_option(GnArgs *args, int count, char *const *words)
{
    const char *word = words[0];
    size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
    const GnOption *option = find_option(args, word, length);
    const char *joined = word[length] == '\0' ? NULL : word + length + (word[length] == '=');
    if (!option->value && joined) gn_args_refuse(args, "%.*s takes no value", (int)length, word);

    bool separate = option->value && !joined;
    const char *value = !separate ? joined : count > 1 ? words[1] : "";
    if (value && *value == '\0')
        gn_args_refuse(args, "%.*s needs a value: %s", (int)length, word, option->value);
    gn_list_push(&args->given, (GnGivenOption){option, value ? value : "", false});
    return separate;
}

GnStatus gn_command_execute(const GnCommand *command, int count, char *const *words)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            gn_command_help(command, stdout);
            return GN_STATUS_OK;
        }
    }
    GnArgs args = {.command = command};
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (options_ended || word[0] != '-' || word[1] == '\0' || isdigit((unsigned char)word[1]))
            gn_list_push(&args.operands, word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else
            i += read_option(&args, count - i, words + i);
    }
    if (args.operands.count < command->min_operands)
        gn_args_refuse(&args, "expected %s", command->operands);
    if (args.operands.count > command->max_operands)
        gn_args_refuse(&args, "unexpected '%s'", args.operands.items[command->max_operands]);

    GnStatus status = command->run(&args);
    free(args.operands.items);
    free(args.given.items);
    return status;
}

void gn_command_help(const GnCommand *command, FILE *out)
{
    fprintf(out, "Usage: gnista %s %s%s\n\n%c%s.\n", command->name, command->operands,
            command->options ? " [OPTION...]" : "", toupper((unsigned char)command->summary[0]),
            command->summary + 1);
    if (command->details) fprintf(out, "\n%s\n", command->details);
    if (command->options) fputs("\nOptions:\n", out);
    for (const GnOption *option = command->options; option && option->name; option++) {
        int width = fprintf(out, "  %s %s", option->name, option->value ? option->value : "");
        fprintf(out, "%*s%s\n", gn_max(26 - width, 2), "", option->help);
    }
    fputs("\nExample:\n", out);
    for (const char *line = command->example; *line != '\0'; line += strspn(line, "\n")) {
        int length = (int)strcspn(line, "\n");
        fprintf(out, "  %.*s\n", length, line);
        line += length;
    }
}

const char *gn_args_each(const GnArgs *args, const char *name, size_t index)
{
    for (size_t i = 0; i < args->given.count; i++) {
        const GnGivenOption *given = &args->given.items[i];
        if (is_spelled(given->option, name, strlen(name)) && index-- == 0) return given->value;
    }
    return NULL;
}

const char *gn_args_text(const GnArgs *args, const char *name, const char *fallback)
{
    GnGivenOption *last = NULL;
    size_t count = 0;
    for (size_t i = 0; i < args->given.count; i++) {
        if (!is_spelled(args->given.items[i].option, name, strlen(name))) continue;
        last = &args->given.items[i];
        count++;
    }
    if (count > 1 && !last->was_questioned) {
        fprintf(stderr, "gnista %s: warning: %s is given more than once%s\n", args->command->name,
                name, last->option->value ? "; only the last counts" : "");
        last->was_questioned = true;
    }
    return last ? last->value : fallback;
}

bool gn_args_has(const GnArgs *args, const char *name)
{
    return gn_args_text(args, name, NULL) != NULL;
}

int64_t gn_args_parse_number(const GnArgs *args, const char *what, const char *text, int64_t low,
                             int64_t high)
{
    char *end;
    errno = 0;
    int64_t value = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || value < low || value > high)
        gn_args_refuse(args, "%s is a whole number from %" PRId64 " to %" PRId64 ", not '%s'", what,
                       low, high, text);
    return value;
}

int64_t gn_args_number(const GnArgs *args, const char *name, int64_t low, int64_t high,
                       int64_t fallback)
{
    const char *text = gn_args_text(args, name, NULL);
    return text ? gn_args_parse_number(args, name, text, low, high) : fallback;
}

void gn_args_refuse(const GnArgs *args, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "gnista %s: ", args->command->name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry 'gnista %s --help'.\n", args->command->name);
    va_end(arguments);
    exit(GN_STATUS_BAD_INPUT);
}

GnStatus gn_complain(const GnError *err)
{
    fflush(stdout);
    gn_print_lines(err->message, 0, stderr);
    return GN_STATUS_BAD_INPUT;
}
