/* An edge list has no mark of its own, so its first line can pass for a header, a size or the start
 * of another format. Rather than repeat the reader's rules, this drafts the list, lets the reader
 * try it, and adds a header if the reader goes wrong without one. If that is not enough, as when NA
 * stands among numbers, it also quotes every id. The usual list, of whole numbers alone, seldom
 * needs the trial.
 *
 * A node with no edge is written as a self-loop, which names the node and adds no edge. */
#include "graph/read/header.h"
#include "graph/read/read.h"
#include "write/formats.h"
#include "write/graph.h"
#include "write/table.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 20,
    OPENING_EDGES = 100 /* well within what the reader judges a format by */
};

typedef struct {
    FILE *text;
    char separator;
    bool has_header;
    bool quotes_all;
} edge_list;

static void write_end(const edge_list *list, const char *id, char after) {
    if (list->quotes_all)
        gs_write_quoted_cell(list->text, id, after);
    else
        gs_write_cell(list->text, id, after);
}

static void write_edge(const edge_list *list, const char *a, const char *b) {
    /* Below a header, "from to" would be refused as a second one. */
    const bool turned = list->has_header && gs_name_the_ends(gs_field_of(a), gs_field_of(b));
    write_end(list, turned ? b : a, list->separator);
    write_end(list, turned ? a : b, '\n');
}

static gs_status write_edges(const gs_listing *graph, const edge_list *list, gs_error *error) {
    bool *has_edge = gs_mark_ends(graph);
    if (!has_edge)
        return gs_no_memory(error);
    for (size_t i = 0; i < graph->edges; i++) {
        const gs_id_pair ids = gs_edge_ids(graph, i);
        write_edge(list, ids.a, ids.b);
    }
    for (uint32_t node = 0; node < graph->nodes; node++)
        if (!has_edge[node])
            write_edge(list, graph->ids[node], graph->ids[node]);
    free(has_edge);
    return GS_OK;
}

static bool is_number(const char *id, uint64_t *number) {
    const gs_field field = gs_field_of(id);
    return field.length <= MOST_DIGITS && gs_field_count(field, number);
}

/* Pairs of whole numbers can go wrong in one way: the first may pass for "NODES EDGES". It cannot
 * below a header, or if a number soon after it is above that of the nodes. */
static bool surely_reads_back(const gs_listing *graph, const char *name, bool has_header) {
    uint64_t number = 0;
    for (uint32_t node = 0; node < graph->nodes; node++)
        if (!is_number(graph->ids[node], &number))
            return false;
    bool sure = has_header;
    uint64_t first = 0;
    for (size_t i = 0; !sure && i < 2 * graph->edges && i / 2 < OPENING_EDGES; i++) {
        is_number(graph->ids[graph->ends[i]], i == 0 ? &first : &number);
        sure = i >= 2 && number > first;
    }
    return sure && !gs_name_implies_format(name);
}

/* GS_BAD_INPUT if the draft does not read back as the graph. */
static gs_status draft(const gs_listing *graph, const gs_page *page, edge_list list,
                       gs_error *error) {
    rewind(page->text); /* no draft is shorter than the one before, so it covers that */
    if (list.has_header)
        fprintf(page->text, "source%ctarget\n", list.separator);
    GS_TRY(write_edges(graph, &list, error));
    if (surely_reads_back(graph, page->name, list.has_header))
        return GS_OK;
    GS_TRY(gs_page_flush(page, error));
    gs_graph read = {0};
    GS_TRY(gs_read_graph(fileno(page->text), page->name, &(gs_read_settings){0}, &read,
                         &(gs_dropped){0}, error));
    const bool same = read.nodes == graph->nodes && read.edges == graph->edges;
    gs_graph_close(&read);
    return same ? GS_OK : gs_fail(error, GS_BAD_INPUT, "nodes or edges would be lost");
}

gs_status gs_draft_edge_list(const void *content, const gs_page *page, gs_error *error) {
    const gs_listing *graph = content;
    if (graph->nodes == 0)
        return GS_OK;
    edge_list list = {.text = page->text, .separator = gs_table_separator(page->name, ' ')};
    /* Programs that read CSV expect a header. */
    gs_status status = list.separator == ',' ? GS_BAD_INPUT : draft(graph, page, list, error);
    list.has_header = true;
    if (status == GS_BAD_INPUT)
        status = draft(graph, page, list, error);
    list.quotes_all = true;
    if (status == GS_BAD_INPUT)
        status = draft(graph, page, list, error);
    if (status == GS_BAD_INPUT)
        gs_error_prefix(error,
                        "the edge list would not read back, but .mtx or --json can hold it: ");
    return status;
}
