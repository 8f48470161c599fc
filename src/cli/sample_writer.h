/* Writes a crawl's sample under the nodes' own labels. */
#ifndef GS_CLI_SAMPLE_WRITER_H
#define GS_CLI_SAMPLE_WRITER_H

#include "gsbench/crawl.h"
#include "write/destination.h"
#include "write/json.h"

typedef struct {
    const gs_crawl *crawl;
    const char *(*label)(const void *context, gs_node node);
    const void *context;
} gs_labelled_crawl;

/* Refuses a file name that promises a format other than plain text. `what` goes into the message.
 */
gs_status gs_check_list_name(const char *path, const char *what, gs_error *error);

/* As an edge list that reads back as the same graph. A node with no edge is written as a
 * self-loop, which names the node and adds no edge. The name's extension picks the separator. */
gs_status gs_write_sample(const gs_labelled_crawl *sample, const gs_destination *destination,
                          gs_error *error);

/* The queried nodes in order, as a table: CSV, or TSV if the name says so. */
gs_status gs_write_queries(const gs_labelled_crawl *sample, const gs_destination *destination,
                           gs_error *error);

/* As the members "nodes", in the order of keeping, "query_order" and "edges" of an open object. */
void gs_write_sample_json(const gs_labelled_crawl *sample, gs_json *json);

#endif
