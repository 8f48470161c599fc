/* Laying out, hashing and checking the bytes of a graph. */
#include "graph/image.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    VERSION = 1
};

static const char magic[8] = {'g', 's', 'b', 'g', 'r', 'a', 'p', 'h'};

typedef struct {
    char magic[8];
    uint32_t version, nodes; /* the version also tells apart byte orders */
    uint64_t edges, label_bytes;
    gs_hash hash;
} header;

uint64_t gs_label_hash(const char *label, size_t length) {
    return XXH3_64bits(label, length);
}

int gs_label_compare(const char *a, const char *b) {
    const uint64_t hash_a = gs_label_hash(a, strlen(a));
    const uint64_t hash_b = gs_label_hash(b, strlen(b));
    if (hash_a != hash_b)
        return hash_a < hash_b ? -1 : 1;
    return strcmp(a, b);
}

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t size_of(const header *head) {
    return sizeof *head + 2 * sizeof(uint64_t) * ((size_t)head->nodes + 1) +
           round_up(head->label_bytes, 8) + 2 * sizeof(uint32_t) * head->edges;
}

static gs_image sections_of(header *head) {
    gs_image image = {.nodes = head->nodes, .mapping = head, .mapping_size = size_of(head)};
    image.offsets = (uint64_t *)(head + 1);
    image.label_offsets = image.offsets + head->nodes + 1;
    image.labels = (char *)(image.label_offsets + head->nodes + 1);
    image.targets = image.labels + round_up(head->label_bytes, 8);
    return image;
}

static gs_graph graph_of(header *head) {
    const gs_image image = sections_of(head);
    return (gs_graph){.nodes = head->nodes,
                      .edges = head->edges,
                      .hash = head->hash,
                      .offsets = image.offsets,
                      .targets = image.targets,
                      .label_offsets = image.label_offsets,
                      .labels = image.labels,
                      .mapping = head,
                      .mapping_size = image.mapping_size};
}

static gs_hash hash_of(const header *head) {
    gs_hash hash = {0};
    gs_hash_number(&hash, head->nodes);
    gs_hash_number(&hash, head->edges);
    gs_hash_bytes(&hash, head + 1, size_of(head) - sizeof *head);
    return hash;
}

gs_status gs_image_create(gs_image *image, uint32_t nodes, uint64_t label_bytes,
                          uint64_t most_edges, gs_error *error) {
    header head = {
        .version = VERSION, .nodes = nodes, .edges = most_edges, .label_bytes = label_bytes};
    memcpy(head.magic, magic, sizeof magic);
    const size_t size = size_of(&head);
    header *mapping = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return gs_no_memory(error);
    madvise(mapping, size, MADV_HUGEPAGE); /* only a hint */
    *mapping = head;
    *image = sections_of(mapping);
    return GS_OK;
}

void gs_image_seal(gs_image *image, gs_graph *graph) {
    header *head = image->mapping;
    head->edges = image->offsets[image->nodes] / 2;
    head->hash = hash_of(head);
    *graph = graph_of(head);
    const size_t used = round_up(graph->mapping_size, page_size());
    if (used < image->mapping_size)
        munmap((char *)head + used, image->mapping_size - used);
    *image = (gs_image){0};
}

void gs_image_discard(gs_image *image) {
    if (image->mapping)
        munmap(image->mapping, image->mapping_size);
    *image = (gs_image){0};
}

bool gs_image_adopt(void *mapping, size_t size, gs_graph *graph) {
    header *head = mapping;
    if (size < sizeof *head || memcmp(head->magic, magic, sizeof magic) != 0 ||
        head->version != VERSION || head->edges > size || head->label_bytes > size ||
        size_of(head) != size)
        return false;
    *graph = graph_of(head);
    return true;
}

bool gs_image_intact(const gs_graph *graph) {
    /* A file then comes off the disk in huge pages, and stays so for all who map it later. Without
     * a whole pass to follow, the advice would read megabytes for each node visited. */
    madvise(graph->mapping, graph->mapping_size, MADV_HUGEPAGE);
    return gs_hash_equal(hash_of(graph->mapping), graph->hash);
}
