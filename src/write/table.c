#include "write/table.h"

#include "base/utf8.h"
#include "write/page.h"

#include <limits.h>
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
    static const bool is_mark[UCHAR_MAX + 1] = {
        [' '] = true, ['\t'] = true, [','] = true, [';'] = true,
        ['"'] = true, ['#'] = true,  ['%'] = true};
    for (const char *at = id; *at; at++) /* ids are too short for strpbrk to pay */
        if (is_mark[(unsigned char)*at])
            return true;
    return strcmp(id, "->") == 0 || strcmp(id, "--") == 0 || id[0] == '(' || id[0] == '[' ||
           gs_utf8_mark(id);
}

void gs_write_quoted_cell(FILE *text, const char *id, char after) {
    putc_unlocked('"', text);
    for (; *id; id++) {
        if (*id == '"')
            putc_unlocked('"', text);
        putc_unlocked(*id, text);
    }
    putc_unlocked('"', text);
    putc_unlocked(after, text);
}

void gs_write_cell(FILE *text, const char *id, char after) {
    if (needs_quotes(id)) {
        gs_write_quoted_cell(text, id, after);
        return;
    }
    for (; *id; id++)
        putc_unlocked(*id, text);
    putc_unlocked(after, text);
}
