/* A game's log and a file's name are anyone's text, so neither may steer the terminal. */
#include "tools/cli/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LABEL_WIDTH 7

static bool is_terminal(void)
{
    const char *kind = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

/* "::" after the indent would be a command to GitHub's runner, as "##[" is anywhere. */
static void print_escaped(const char *text, size_t length, FILE *out)
{
    size_t indent = strspn(text, " \t");
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        bool commands =
            (i == indent && strncmp(text + i, "::", 2) == 0) || strncmp(text + i, "##[", 3) == 0;
        if ((byte < ' ' && byte != '\t') || byte == 127 || commands)
            fprintf(out, "\\x%02x", byte);
        else
            putc(byte, out);
    }
    putc('\n', out);
}

void gn_print_lines(const char *text, int indent, FILE *out)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        fprintf(out, "%*s", indent, "");
        print_escaped(text, length, out);
        text += length + (text[length] != '\0');
    }
}

void gn_print_result(GnStatus status, const char *label, const char *name, const char *text)
{
    const char *no_color = getenv("NO_COLOR");
    bool color = is_terminal() && !(no_color && *no_color);
    gn_print_progress(0, 0);
    if (color) fputs(status == GN_STATUS_OK ? "\033[32m" : "\033[1;31m", stdout);
    printf("%-*s%s", LABEL_WIDTH, label, color ? "\033[0m" : "");
    print_escaped(name, strlen(name), stdout);
    gn_print_lines(text, LABEL_WIDTH, stdout);
    if (status != GN_STATUS_OK) fflush(stdout);
}

void gn_print_test(const GnResult *result)
{
    static const char *const by_status[] = {"ok", "FAIL", "ERROR", "CRASH"};
    static const char *const by_excuse[] = {
        [GN_EXCUSE_KNOWN_FAILURE] = "known", [GN_EXCUSE_SKIPPED] = "skip"};
    gn_print_result(result->status,
                    result->excuse ? by_excuse[result->excuse] : by_status[result->status],
                    result->name, result->text);
}

void gn_print_progress(size_t done, size_t total)
{
    if (!is_terminal()) return;
    if (done < total)
        printf("\r%zu of %zu\r", done, total);
    else
        printf("\r%*s\r", 24, "");
    fflush(stdout);
}
