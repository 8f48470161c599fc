/* Building a graph from pairs, finding a label in it, and releasing it. */
#include "graph/graph.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "graph/assemble.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

bool gs_graph_find(const gs_graph *graph, const char *label, uint32_t *node) {
    uint32_t low = 0;
    uint32_t high = graph->nodes;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const int order = gs_label_compare(gs_graph_label(graph, middle), label);
        if (order == 0) {
            *node = middle;
            return true;
        }
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

gs_status gs_graph_from_pairs(uint32_t nodes, const uint32_t *pairs, uint64_t count,
                              gs_graph *graph, gs_error *error) {
    return gs_graph_from_ids(nodes, NULL, pairs, count, graph, NULL, error);
}

gs_status gs_graph_from_ids(uint32_t nodes, const char *ids, const uint32_t *pairs, uint64_t count,
                            gs_graph *graph, uint32_t *numbers, gs_error *error) {
    *graph = (gs_graph){0};
    gs_edge_list copy = {nodes, count, gs_calloc_huge(count ? count : 1, 2 * sizeof *pairs)};
    if (!copy.pairs)
        return gs_no_memory(error);
    if (count > 0)
        memcpy(copy.pairs, pairs, count * 2 * sizeof *pairs);
    GS_TRY(gs_assemble_list(copy, ids, graph, &(gs_dropped){0}, numbers, error));
    for (uint32_t node = 1; ids && node < nodes; node++)
        if (strcmp(gs_graph_label(graph, node - 1), gs_graph_label(graph, node)) == 0) {
            gs_error_set(error, GS_BAD_INPUT, "two nodes have the id '%s'",
                         gs_excerpt(gs_graph_label(graph, node)).text);
            gs_graph_close(graph);
            return GS_BAD_INPUT;
        }
    return GS_OK;
}

void gs_graph_close(gs_graph *graph) {
    if (graph->mapping)
        munmap(graph->mapping, graph->mapping_size);
    *graph = (gs_graph){0};
}
