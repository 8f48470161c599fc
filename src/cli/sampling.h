/* What sample and replay share: running one trial, and giving out its sample, queries and facts. */
#ifndef GS_CLI_SAMPLING_H
#define GS_CLI_SAMPLING_H

#include "cli/cli.h"
#include "trial/trial.h"
#include "write/destination.h"
#include "write/facts.h"

/* Zero it, and set `graph`, which it then owns, `series`, `index` and `start`. */
typedef struct {
    gs_graph graph;
    gs_series series;
    uint32_t index, start;
    gs_workspace *workspace;
    gs_record *record;
    gs_error failure; /* the sampler's, if it failed */
} gs_sampling;

gs_status gs_sampling_run(gs_sampling *run, gs_error *error);
void gs_sampling_free(gs_sampling *run);

/* GS_FAILED, with the sampler's reason, if it had failed at the last checkpoint. */
gs_status gs_sampling_verdict(const gs_sampling *run, gs_error *error);

/* The rows of an option table that gs_delivery_read reads. */
// clang-format off
#define GS_DELIVERY_OPTIONS                                                                     \
    {"output", 'o', "FILE", "write the edge list there, compressed if FILE ends in .gz"},       \
    {"queries-to", 0, "FILE", "write the queried nodes there in order, as CSV or TSV (.tsv)"},  \
    {"json", 0, NULL, "report as JSON on standard output, with the sample in it unless -o is given"}
// clang-format on

typedef struct {
    bool as_json;
    bool lists_edges, lists_queries;
    gs_destination edges, queries;
} gs_delivery;

/* Refuses outputs that would mix, or overwrite one of `inputs`, which ends with NULL. */
gs_status gs_delivery_read(const gs_arguments *arguments, const char *const *inputs,
                           gs_delivery *delivery, gs_error *error);

/* Writes the lists that were asked for, and starts the report, for the command's own facts. */
gs_status gs_delivery_begin(const gs_delivery *delivery, const gs_sampling *run, gs_facts *facts,
                            gs_error *error);

/* Adds the trial's facts at its last checkpoint, and ends the report. */
void gs_delivery_end(const gs_delivery *delivery, const gs_sampling *run, gs_facts *facts);

/* The sampler's defaults, changed by each --param. */
gs_status gs_read_sampler_params(const gs_arguments *arguments, const gs_sampler *sampler,
                                 double params[GS_MAX_PARAMS], gs_error *error);

#endif
