/* A program that embeds libgsbench: it samples a graph and prints the sample's edges.
 *
 *   cc embed.c $(pkg-config --cflags --libs libgsbench) -o embed
 *   ./embed 'barabasi-albert(nodes=1000)' forest-fire 5%
 */
#include <gsbench/gsbench.h>

#include <stdio.h>

static void print_edges(const gs_listing *sample) {
    for (size_t i = 0; i < sample->edges; i++)
        printf("%s\t%s\n", sample->ids[sample->ends[2 * i]], sample->ids[sample->ends[2 * i + 1]]);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: embed GRAPH ALGORITHM NODES\n", stderr);
        return 2;
    }
    const gs_keyword options[] = {{"nodes", argv[3]}, {"seed", "1"}, {NULL, NULL}};
    gs_network *network = NULL;
    gs_result *result = NULL;
    gs_error error;

    gs_status status = gs_network_open(argv[1], NULL, NULL, &network, &error);
    if (status == GS_OK)
        status = gs_network_sample(network, argv[2], options, NULL, &result, &error);
    if (status == GS_OK) {
        print_edges(&result->sample);
        fprintf(stderr, "kept %u of %u nodes\n", result->sample.nodes, gs_network_nodes(network));
    } else {
        fprintf(stderr, "embed: %s\n", error.message);
    }

    gs_result_free(result);
    gs_network_free(network);
    return status == GS_OK && fflush(stdout) == 0 ? 0 : 1;
}
