/* Everything in a results file but its trials. It is made from a plan or read from a file, and is
 * all that the writer needs beside the records. It owns its memory; its text is valid UTF-8. */
#ifndef GS_STORE_CONTENTS_H
#define GS_STORE_CONTENTS_H

#include "base/utf8.h"
#include "store/h5.h"
#include "store/store.h"

typedef struct {
    char *label;
    char *source;    /* as gs_graph_spec_format */
    char *reading;   /* as gs_read_settings_format */
    char *component; /* "largest" or "all" */
    gs_hash hash;
    uint64_t nodes, edges;
    gs_dropped dropped;
    uint64_t seed, harness_revision; /* with the hash, they decide where trials start */
    gs_truth truth;                  /* only the properties of the study's metrics */
    bool cached;                     /* not stored: the graph is known to be in the cache */
} gs_stored_dataset;

typedef struct {
    char *label;
    char *sampler, *parameters, *needs;
    char *plugin, *plugin_hash; /* "" for a built-in */
    uint64_t revision;
} gs_stored_algorithm;

typedef struct {
    char *name;
    gs_unit unit;
    double model[GS_MAX_PARAMS];
    gs_record_shape shape;
    gs_metric_id headline;
    uint32_t trials;
    gs_stored_dataset *datasets;
    size_t dataset_count;
    gs_stored_algorithm *algorithms;
    size_t algorithm_count;
    uint64_t *budgets; /* [dataset][checkpoint] */
    gs_hash *keys;     /* [dataset][algorithm], which is the order of the study's cells */
} gs_stored_study;

typedef struct {
    char *config, *config_path, *overrides, *command;
    char *version, *commit, *libraries, *hosts, *job_id;
    uint64_t ranks, threads;
    char *started, *finished;
} gs_stored_run;

typedef struct {
    gs_stored_study *studies;
    size_t study_count;
    gs_stored_run *runs;
    size_t run_count;
} gs_contents;

static inline size_t gs_stored_cells(const gs_stored_study *study) {
    return study->dataset_count * study->algorithm_count;
}

/* The metrics as a file words them. */
typedef struct {
    char text[GS_METRIC_COUNT * 64];
} gs_metrics_text;
gs_metrics_text gs_metric_names(gs_metric_set metrics);

/* Each member of a dataset, an algorithm or a run is one array in the file. These tables drive
 * writing, reading, copying, comparing and freeing, so a new member needs only its line. */
typedef struct {
    const char *name, *long_name;
    gs_h5_type type;
    size_t offset;
} gs_column;

typedef struct {
    const char *axis;
    size_t row_size;
    const gs_column *columns; /* ends with a NULL name */
    size_t optional; /* how many of the last columns a file may lack: they read as 0 or "" */
} gs_row_table;

extern const gs_row_table gs_dataset_table, gs_algorithm_table, gs_run_table;

/* Copies a row and its text, mended by gs_utf8_copy. `to` can be freed even if memory ran out. */
bool gs_row_copy(const gs_row_table *table, void *to, const void *from);
bool gs_rows_equal(const gs_row_table *table, const void *a, const void *b, size_t count);

/* Gives a study whose counts and shape are set its zeroed arrays. */
bool gs_stored_study_allocate(gs_stored_study *study);
void gs_stored_study_free(gs_stored_study *study);

/* The studies that publishing a bound plan gives, with the runs of `earlier` (which may be empty).
 * An absent dataset appears in those studies for which `earlier` has one of its keys. */
gs_status gs_contents_from_plan(const gs_plan *plan, const gs_contents *earlier,
                                gs_contents *contents, gs_error *error);

/* A file's contents, and what messages call the file. */
typedef struct {
    const char *name;
    const gs_contents *contents;
} gs_named_contents;

/* Every study, dataset, algorithm and trial of the files, and their runs with those of `earlier`.
 * A cell that no file has gets a key of zero. Refuses, as bad input, a label that means two things
 * within a study. Free the contents whatever this returns. */
gs_status gs_contents_unite(const gs_named_contents *files, size_t count,
                            const gs_contents *earlier, gs_contents *contents, gs_error *error);

/* Appends a run that ends now. After a failure the contents can only be freed. */
gs_status gs_contents_add_run(gs_contents *contents, const gs_provenance *provenance,
                              gs_error *error);

/* Whether the studies would be stored alike. */
bool gs_contents_same_studies(const gs_contents *a, const gs_contents *b);

/* Frees contents in any state of construction, and zeroes them. */
void gs_contents_free(gs_contents *contents);

#endif
