/* The columns of a results file, and what follows from them. */
#include "store/contents.h"

#include "base/address.h"
#include "base/memory.h"
#include "base/version.h"
#include "crawl/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DATASET(member) offsetof(gs_stored_dataset, member)
static const gs_column dataset_columns[] = {
    {"dataset", "dataset", GS_H5_TEXT, DATASET(label)},
    {"true_nodes", "nodes in the graph", GS_H5_COUNT, DATASET(nodes)},
    {"true_edges", "edges in the graph", GS_H5_COUNT, DATASET(edges)},
    {"graph_source", "path, catalogue name or generator", GS_H5_TEXT, DATASET(source)},
    {"graph_component", "components in the graph: largest or all", GS_H5_TEXT, DATASET(component)},
    {"graph_hash", "hash of the graph's labels and edges", GS_H5_HASH, DATASET(hash)},
    {"dropped_self_loops", "self-loops dropped", GS_H5_COUNT, DATASET(dropped.self_loops)},
    {"dropped_duplicates", "repeated edges dropped", GS_H5_COUNT, DATASET(dropped.duplicates)},
    {"dropped_extra_columns", "extra columns ignored", GS_H5_COUNT, DATASET(dropped.extra_columns)},
    {"dropped_components", "components left out", GS_H5_COUNT, DATASET(dropped.components)},
    {"dropped_nodes", "nodes in the components left out", GS_H5_COUNT,
     DATASET(dropped.component_nodes)},
    {"dropped_edges", "edges in the components left out", GS_H5_COUNT,
     DATASET(dropped.component_edges)},
    {"seed", "seed of the trials", GS_H5_SEED, DATASET(seed)},
    {"harness_revision", "revision of the crawl and the measures", GS_H5_COUNT,
     DATASET(harness_revision)},
    {"graph_settings", "settings of the reader, one a line", GS_H5_TEXT, DATASET(reading)},
    {"dropped_reciprocal_pairs", "edges listed in both directions", GS_H5_COUNT,
     DATASET(dropped.reciprocal_pairs)},
    {"dropped_direction", "1 if the file declares its edges directed", GS_H5_COUNT,
     DATASET(dropped.direction)},
    {0}};

#define ALGORITHM(member) offsetof(gs_stored_algorithm, member)
static const gs_column algorithm_columns[] = {
    {"algorithm", "algorithm", GS_H5_TEXT, ALGORITHM(label)},
    {"sampler", "sampler", GS_H5_TEXT, ALGORITHM(sampler)},
    {"sampler_revision", "revision of the sampler", GS_H5_COUNT, ALGORITHM(revision)},
    {"parameters", "every parameter of the sampler", GS_H5_TEXT, ALGORITHM(parameters)},
    {"needs", "what the sampler needs beyond replies", GS_H5_TEXT, ALGORITHM(needs)},
    {"plugin", "path of the sampler's plugin", GS_H5_TEXT, ALGORITHM(plugin)},
    {"plugin_hash", "hash of the plugin's file", GS_H5_TEXT, ALGORITHM(plugin_hash)},
    {0}};

#define RUN(member) offsetof(gs_stored_run, member)
static const gs_column run_columns[] = {
    {"config", "text of the config", GS_H5_TEXT, RUN(config)},
    {"config_path", "path of the config", GS_H5_TEXT, RUN(config_path)},
    {"overrides", "settings given with --set, one a line", GS_H5_TEXT, RUN(overrides)},
    {"command", "command line", GS_H5_TEXT, RUN(command)},
    {"version", "version of gsbench", GS_H5_TEXT, RUN(version)},
    {"commit", "commit of gsbench", GS_H5_TEXT, RUN(commit)},
    {"libraries", "libraries and their versions", GS_H5_TEXT, RUN(libraries)},
    {"hosts", "hosts", GS_H5_TEXT, RUN(hosts)},
    {"job_id", "id of the batch job", GS_H5_TEXT, RUN(job_id)},
    {"ranks", "MPI ranks", GS_H5_COUNT, RUN(ranks)},
    {"threads", "threads", GS_H5_COUNT, RUN(threads)},
    {"started", "time of starting, in UTC", GS_H5_TEXT, RUN(started)},
    {"finished", "time of publishing, in UTC", GS_H5_TEXT, RUN(finished)},
    {0}};

const gs_row_table gs_dataset_table = {"dataset", sizeof(gs_stored_dataset), dataset_columns, 3};
const gs_row_table gs_algorithm_table = {"algorithm", sizeof(gs_stored_algorithm),
                                         algorithm_columns, 0};
const gs_row_table gs_run_table = {"run", sizeof(gs_stored_run), run_columns, 0};

gs_metrics_text gs_metric_names(gs_metric_set metrics) {
    gs_metrics_text names = {""};
    size_t used = 0;
    for (gs_metric_id id = 0; id < GS_METRIC_COUNT; id++)
        if (metrics & GS_METRIC_BIT(id))
            used += (size_t)snprintf(names.text + used, sizeof names.text - used, "%s%s",
                                     used ? " " : "", gs_metrics[id].name);
    return names;
}

static char **text_in(void *row, const gs_column *column) {
    return (char **)((char *)row + column->offset);
}

bool gs_row_copy(const gs_row_table *table, void *to, const void *from) {
    memcpy(to, from, table->row_size);
    bool whole = true;
    for (const gs_column *column = table->columns; column->name; column++)
        if (column->type == GS_H5_TEXT) {
            char **text = text_in(to, column);
            *text = gs_utf8_copy(*text);
            whole = whole && *text;
        }
    return whole;
}

static void free_text(const gs_row_table *table, void *rows, size_t count) {
    for (size_t i = 0; rows && i < count; i++)
        for (const gs_column *column = table->columns; column->name; column++)
            if (column->type == GS_H5_TEXT)
                free(*text_in((char *)rows + i * table->row_size, column));
}

bool gs_rows_equal(const gs_row_table *table, const void *a, const void *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (const gs_column *column = table->columns; column->name; column++) {
            const size_t offset = i * table->row_size + column->offset;
            const void *x = (const char *)a + offset;
            const void *y = (const char *)b + offset;
            const size_t size = column->type == GS_H5_HASH ? sizeof(gs_hash) : sizeof(uint64_t);
            if (column->type == GS_H5_TEXT ? strcmp(*(char *const *)x, *(char *const *)y) != 0
                                           : memcmp(x, y, size) != 0)
                return false;
        }
    return true;
}

/* Equal keys settle the unit, the model but for its rate, the budgets and the true values. */
static bool same_study(const gs_stored_study *a, const gs_stored_study *b) {
    return strcmp(a->name, b->name) == 0 && a->trials == b->trials && a->headline == b->headline &&
           a->model[GS_MODEL_RATE] == b->model[GS_MODEL_RATE] &&
           a->dataset_count == b->dataset_count && a->algorithm_count == b->algorithm_count &&
           memcmp(a->keys, b->keys, gs_stored_cells(a) * sizeof *a->keys) == 0 &&
           gs_rows_equal(&gs_dataset_table, a->datasets, b->datasets, a->dataset_count) &&
           gs_rows_equal(&gs_algorithm_table, a->algorithms, b->algorithms, a->algorithm_count);
}

bool gs_contents_same_studies(const gs_contents *a, const gs_contents *b) {
    bool same = a->study_count == b->study_count;
    for (size_t i = 0; same && i < a->study_count; i++)
        same = same_study(&a->studies[i], &b->studies[i]);
    return same;
}

bool gs_stored_study_allocate(gs_stored_study *study) {
    study->datasets = calloc(study->dataset_count, sizeof *study->datasets);
    study->algorithms = calloc(study->algorithm_count, sizeof *study->algorithms);
    study->budgets = calloc(study->dataset_count, study->shape.checkpoints * sizeof(uint64_t));
    study->keys = calloc(study->dataset_count, study->algorithm_count * sizeof *study->keys);
    return study->datasets && study->algorithms && study->budgets && study->keys;
}

typedef struct {
    char text[32];
} time_text;

static time_text format_time(time_t moment) {
    time_text result = {""};
    struct tm parts;
    if (!gmtime_r(&moment, &parts) ||
        !strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%SZ", &parts))
        result.text[0] = '\0';
    return result;
}

static char *join_overrides(const gs_config *config) {
    size_t size = 1;
    for (size_t i = 0; i < config->override_count; i++)
        size += strlen(config->overrides[i]) + 1;
    char *text = calloc(size, 1);
    char *end = text;
    for (size_t i = 0; text && i < config->override_count; i++)
        end = stpcpy(stpcpy(end, i ? "\n" : ""), config->overrides[i]);
    return text;
}

static char *list_libraries(const char *others) {
    unsigned major = 0;
    unsigned minor = 0;
    unsigned release = 0;
    char *text = NULL;
    if (H5get_libversion(&major, &minor, &release) < 0 ||
        asprintf(&text, "%s%sHDF5 %u.%u.%u", others, *others ? "; " : "", major, minor, release) <
            0)
        return NULL;
    return text;
}

gs_status gs_contents_add_run(gs_contents *contents, const gs_provenance *provenance,
                              gs_error *error) {
    gs_stored_run *runs = reallocarray(contents->runs, contents->run_count + 1, sizeof *runs);
    if (!runs)
        return gs_no_memory(error);
    contents->runs = runs;
    const gs_config *config = provenance->config ? provenance->config : &(gs_config){.text = ""};
    time_text started = format_time(provenance->started);
    time_text finished = format_time(time(NULL));
    const gs_stored_run run = {
        .config = strndup(config->text, config->size),
        .config_path = (char *)config->path,
        .overrides = join_overrides(config),
        .command = strdup(provenance->command ? provenance->command : ""),
        .version = (char *)gs_version,
        .commit = (char *)gs_commit,
        .libraries = list_libraries(provenance->libraries ? provenance->libraries : ""),
        .hosts = (char *)provenance->hosts,
        .job_id = (char *)provenance->job_id,
        .ranks = (uint64_t)provenance->ranks,
        .threads = (uint64_t)provenance->threads,
        .started = started.text,
        .finished = finished.text};
    char *const typed[] = {run.config, run.overrides, run.command};
    bool whole = run.libraries != NULL;
    for (size_t i = 0; i < GS_COUNT(typed); i++) {
        whole = whole && typed[i];
        if (typed[i])
            gs_hide_credentials(typed[i]);
    }
    whole = gs_row_copy(&gs_run_table, &runs[contents->run_count++], &run) && whole;
    free(run.command);
    free(run.config);
    free(run.overrides);
    free(run.libraries);
    return whole ? GS_OK : gs_no_memory(error);
}

void gs_stored_study_free(gs_stored_study *study) {
    free_text(&gs_dataset_table, study->datasets, study->dataset_count);
    free_text(&gs_algorithm_table, study->algorithms, study->algorithm_count);
    free(study->name);
    free(study->datasets);
    free(study->algorithms);
    free(study->budgets);
    free(study->keys);
}

void gs_contents_free(gs_contents *contents) {
    for (size_t i = 0; i < contents->study_count; i++)
        gs_stored_study_free(&contents->studies[i]);
    free_text(&gs_run_table, contents->runs, contents->run_count);
    free(contents->studies);
    free(contents->runs);
    *contents = (gs_contents){0};
}
