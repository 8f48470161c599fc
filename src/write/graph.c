#include "write/graph.h"

#include "base/utf8.h"
#include "graph/read/text.h"
#include "write/formats.h"
#include "write/table.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_ID = GS_MAX_LINE - 32 /* leaves room for a row's number on a line that can be read */
};

/* NULL for a format that is not written. */
static gs_drafter *format_of(const char *name) {
    if (gs_has_extension(name, "graphml"))
        return gs_draft_graphml;
    if (gs_has_extension(name, "mtx"))
        return gs_draft_matrix_market;
    return gs_names_no_table(name) ? NULL : gs_draft_edge_list;
}

gs_status gs_check_graph_name(const char *path, gs_error *error) {
    if (!format_of(path))
        return gs_fail(
            error, GS_BAD_INPUT,
            "%s: gsbench does not write this format; end the name with .txt, .csv, .tsv, "
            ".mtx or .graphml, and then .gz to compress it",
            path);
    return GS_OK;
}

bool gs_names_edge_list(const char *path) {
    return format_of(path) == gs_draft_edge_list;
}

bool *gs_mark_ends(const gs_listing *graph) {
    bool *has_edge = calloc((size_t)graph->nodes + 1, sizeof *has_edge);
    for (size_t i = 0; has_edge && i < 2 * graph->edges; i++)
        has_edge[graph->ends[i]] = true;
    return has_edge;
}

gs_status gs_refuse_id(const char *name, const char *id, const char *fault, const char *reason,
                       gs_error *error) {
    return gs_fail(error, GS_BAD_INPUT, "%s was not written: the id '%s' has %s, which %s", name,
                   gs_quote(id).text, fault, reason);
}

/* Graphs that come from memory can have ids that no file gives. */
static gs_status check_ids(const gs_listing *graph, const char *name, gs_error *error) {
    for (uint32_t node = 0; node < graph->nodes; node++) {
        const char *id = graph->ids[node];
        const size_t length = strcspn(id, "\r\n");
        const char *fault = id[length]            ? "a line break"
                            : length == 0         ? "no characters"
                            : length > LONGEST_ID ? "about a mebibyte of text or more"
                                                  : NULL;
        if (fault)
            return gs_refuse_id(name, id, fault, "gsbench could not read back", error);
    }
    return GS_OK;
}

gs_status gs_write_graph(const gs_listing *graph, const gs_destination *destination,
                         gs_error *error) {
    const char *name = destination->path.text;
    GS_TRY(gs_check_graph_name(name, error));
    GS_TRY(check_ids(graph, name, error));
    return gs_write_page(format_of(name), graph, destination, error);
}
