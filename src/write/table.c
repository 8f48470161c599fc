#include "write/table.h"

#include "write/page.h"

#include <string.h>

bool gs_names_no_table(const char *name) {
    return gs_has_extension(name, "graphml|gml|gexf|net|mtx|dot|gv|json|graph|mgraph|metis|adj|"
                                  "adjlist|h5|zip|tar|tgz|bz2|xz|zst");
}

char gs_table_separator(const char *name, char otherwise) {
    if (gs_has_extension(name, "csv"))
        return ',';
    if (gs_has_extension(name, "tsv"))
        return '\t';
    return otherwise;
}

/* Separators, comments, arrows, brackets and a byte-order mark mean something outside quotes. */
static bool needs_quotes(const char *id) {
    return strpbrk(id, " \t,;\"#%") || strcmp(id, "->") == 0 || strcmp(id, "--") == 0 ||
           id[0] == '(' || id[0] == '[' || strncmp(id, "\xef\xbb\xbf", 3) == 0;
}

void gs_write_cell(FILE *text, const char *id, char after) {
    const bool quoted = needs_quotes(id);
    if (quoted)
        putc_unlocked('"', text);
    for (const char *at = id; *at; at++) {
        if (*at == '"')
            putc_unlocked('"', text);
        putc_unlocked(*at, text);
    }
    if (quoted)
        putc_unlocked('"', text);
    putc_unlocked(after, text);
}
