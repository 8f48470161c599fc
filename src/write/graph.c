#include "write/graph.h"

#include "write/formats.h"
#include "write/table.h"

gs_status gs_check_graph_name(const char *path, gs_error *error) {
    if (gs_names_no_table(path))
        return gs_fail(error, GS_BAD_INPUT,
                       "%s: the sample is written as an edge list; end its name with .txt, .csv or "
                       ".tsv, and then .gz to compress it",
                       path);
    return GS_OK;
}

gs_status gs_write_graph(const gs_listing *graph, const gs_destination *destination,
                         gs_error *error) {
    return gs_write_page(gs_draft_edge_list, graph, destination, error);
}
