/* Keeps a host's igraph attribute handlers away from our graphs. */
#ifndef GS_BASE_IGRAPH_ATTRIBUTES_H
#define GS_BASE_IGRAPH_ATTRIBUTES_H

#include "base/with_igraph.h"

#ifdef GS_HAVE_IGRAPH
/* Until they are restored, this thread's graphs get no attributes. One thread at a time. Returns
 * the host's table, or NULL if it has none. */
const igraph_attribute_table_t *gs_attributes_bypass(void);
void gs_attributes_restore(const igraph_attribute_table_t *table);
#endif

#endif
