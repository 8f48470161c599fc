/* igraph has one attribute table for all threads, even where it is built thread-safe, and
 * python-igraph's crashes on a thread that does not hold Python's lock. The host's other threads
 * may be using the table, so it cannot be removed. A copy stands in for it, and passes over the
 * calls of our thread. Our tasks only make, copy and destroy graphs: one that deletes, merges or
 * reorders vertices or edges would need those handlers passed over too. */
#include "base/igraph_attributes.h"

#ifdef GS_HAVE_IGRAPH
#include <stdbool.h>

static igraph_attribute_table_t stand_in, hosts;
static _Thread_local bool bypassing;

#if IGRAPH_VERSION_MAJOR >= 1
typedef const igraph_attribute_record_list_t attribute_list;
#else
typedef igraph_vector_ptr_t attribute_list;
#endif

/* igraph 1 insists that a handler sets the pointer. */
static igraph_error_t mark(igraph_t *graph) {
    graph->attr = &stand_in;
    return IGRAPH_SUCCESS;
}

static igraph_error_t init(igraph_t *graph, attribute_list *values) {
    return bypassing ? mark(graph) : hosts.init(graph, values);
}

static void destroy(igraph_t *graph) {
    if (bypassing)
        graph->attr = NULL;
    else
        hosts.destroy(graph);
}

static igraph_error_t copy(igraph_t *to, const igraph_t *from, igraph_bool_t of_graph,
                           igraph_bool_t of_vertices, igraph_bool_t of_edges) {
    return bypassing ? mark(to) : hosts.copy(to, from, of_graph, of_vertices, of_edges);
}

static igraph_error_t add_vertices(igraph_t *graph, igraph_integer_t count,
                                   attribute_list *values) {
    return bypassing ? IGRAPH_SUCCESS : hosts.add_vertices(graph, count, values);
}

static igraph_error_t add_edges(igraph_t *graph, const igraph_vector_int_t *ends,
                                attribute_list *values) {
    return bypassing ? IGRAPH_SUCCESS : hosts.add_edges(graph, ends, values);
}

const igraph_attribute_table_t *gs_attributes_bypass(void) {
    if (!igraph_has_attribute_table())
        return NULL;
    const igraph_attribute_table_t *theirs = igraph_set_attribute_table(&stand_in);
    if (theirs != &stand_in) { /* a fork during a task leaves it in place */
        igraph_attribute_table_t table = hosts = *theirs;
        table.init = init;
        table.destroy = destroy;
        table.copy = copy;
        table.add_vertices = add_vertices;
        table.add_edges = add_edges;
        stand_in = table;
    }
    bypassing = true;
    return theirs;
}

void gs_attributes_restore(const igraph_attribute_table_t *table) {
    bypassing = false;
    if (table)
        igraph_set_attribute_table(table);
}
#endif
