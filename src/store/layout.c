/* Writing and reading the contents of a results file, side by side. */
#include "store/layout.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/params.h"
#include "crawl/model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT_NAME "gsbench results"

const gs_h5_array gs_start_node_array = {
    "start_node", "label of the node where the trial starts", GS_H5_TEXT, {"dataset", "trial"}};
static const gs_h5_array key_array = {
    "key", "hash of all that decides the trials", GS_H5_HASH, {"dataset", "algorithm"}};

static gs_h5_array budget_array(gs_unit unit) {
    return (gs_h5_array){"budget",
                         unit == GS_QUERIES ? "budget in queries" : "budget in kept nodes",
                         GS_H5_COUNT,
                         {"dataset", "checkpoint"}};
}

static gs_h5_array column_array(const gs_row_table *table, const gs_column *column) {
    return (gs_h5_array){column->name, column->long_name, column->type, {table->axis}};
}

static bool is_dataset_column(const char *name) {
    const gs_column *column = gs_dataset_table.columns;
    while (column->name && strcmp(column->name, name) != 0)
        column++;
    return column->name != NULL;
}

static bool has_metric(const gs_stored_study *study, gs_metric_id id) {
    return (study->shape.metrics & GS_METRIC_BIT(id)) != 0;
}

/* Whether the metric is the study's first with its property. */
static bool brings_property(const gs_stored_study *study, gs_metric_id id) {
    const char *property = gs_metrics[id].property;
    if (!has_metric(study, id) || !property)
        return false;
    for (gs_metric_id other = 0; other < id; other++)
        if (has_metric(study, other) && gs_metrics[other].property &&
            strcmp(gs_metrics[other].property, property) == 0)
            return false;
    return true;
}

/* The sample's metric of the same name says what a property is, as the exponent's must. */
static const char *property_meaning(const char *property) {
    for (gs_metric_id id = 0; id < GS_METRIC_COUNT; id++)
        if (strcmp(gs_metrics[id].name, property) == 0)
            return gs_metrics[id].long_name;
    return property;
}

/* `offset` is within each dataset's gs_truth. */
static void transfer_values(gs_h5 *h5, hid_t group, const gs_h5_array *array,
                            const gs_stored_study *study, size_t offset) {
    char *first = (char *)&study->datasets->truth + offset;
    if (h5->writing)
        gs_h5_put(h5, group, array, first, sizeof *study->datasets);
    else
        gs_h5_get(h5, group, array, first, sizeof *study->datasets);
}

/* Writes or reads the true values of the study's metrics. */
static void transfer_truth(gs_h5 *h5, hid_t group, const gs_stored_study *study) {
    for (gs_metric_id id = 0; id < GS_METRIC_COUNT && gs_h5_ok(h5); id++) {
        const gs_metric *metric = &gs_metrics[id];
        if (!brings_property(study, id))
            continue;
        char name[64];
        char long_name[256];
        snprintf(name, sizeof name, "true_%s", metric->property);
        snprintf(long_name, sizeof long_name, "whole graph's value of: %s",
                 property_meaning(metric->property));
        if (is_dataset_column(name))
            continue;
        const gs_h5_array array = {
            name, long_name, GS_H5_REAL, {"dataset", metric->width > 1 ? "degree" : NULL}};
        transfer_values(h5, group, &array, study, metric->truth_offset);
    }
    static const gs_h5_array sources = {
        "betweenness_sources",
        "nodes whose shortest paths gave the betweenness: approximate unless all",
        GS_H5_REAL,
        {"dataset"}};
    if (gs_metrics_wants(study->shape.metrics) & GS_WANT_LANDMARK(GS_TOP_BETWEENNESS))
        transfer_values(h5, group, &sources, study, offsetof(gs_truth, betweenness_sources));
}

hid_t gs_layout_study(gs_h5 *h5, const gs_stored_study *study) {
    if (!gs_h5_ok(h5))
        return H5I_INVALID_HID;
    const hid_t studies = gs_h5_check(h5, H5Gopen2(h5->file, "studies", H5P_DEFAULT));
    const hid_t group = gs_h5_check(h5, H5Gopen2(studies, study->name, H5P_DEFAULT));
    gs_h5_release(h5, studies);
    return group;
}

/* ---- Writing ---- */

/* An axis labelled by `label` of each index, or by the index itself if that is NULL. */
static void write_numbered_axis(gs_h5 *h5, hid_t group, const char *name, const char *long_name,
                                size_t length, uint32_t (*label)(size_t)) {
    const gs_h5_array axis = {name, long_name, GS_H5_COUNT, {name}};
    gs_h5_add_axis(h5, group, &axis, length);
    const hid_t dataset = gs_h5_dataset(h5, group, &axis, NULL);
    uint64_t numbers[4096];
    for (size_t first = 0; first < length && gs_h5_ok(h5); first += GS_COUNT(numbers)) {
        size_t count = 0;
        for (; count < GS_COUNT(numbers) && first + count < length; count++)
            numbers[count] = label ? label(first + count) : first + count;
        gs_h5_write(h5, dataset, GS_H5_COUNT, &(gs_h5_box){{first}, {count}}, numbers);
    }
    gs_h5_release(h5, dataset);
}

static void write_table(gs_h5 *h5, hid_t group, const gs_row_table *table, const void *rows,
                        size_t count) {
    for (const gs_column *column = table->columns; column->name; column++) {
        const gs_h5_array array = column_array(table, column);
        if (strcmp(column->name, table->axis) == 0)
            gs_h5_add_axis(h5, group, &array, count);
        gs_h5_put(h5, group, &array, (const char *)rows + column->offset, table->row_size);
    }
}

static void write_attributes(gs_h5 *h5, hid_t group, const gs_stored_study *study) {
    gs_h5_set_text(h5, group, "unit", gs_unit_names[study->unit]);
    gs_h5_set_text(h5, group, "query_model", gs_params_format(gs_model_params, study->model).text);
    for (size_t i = 0; gs_model_params[i].name; i++) {
        const gs_param *param = &gs_model_params[i];
        if (param->type == GS_CHOICE)
            gs_h5_set_text(h5, group, param->name, gs_param_format(param, study->model[i]).text);
        else
            gs_h5_set(h5, group, param->name, GS_H5_REAL, &study->model[i], 0);
    }
    gs_h5_set_text(h5, group, "metrics", gs_metric_names(study->shape.metrics).text);
    gs_h5_set_text(h5, group, "headline", gs_metrics[study->headline].name);
}

static void write_study(gs_h5 *h5, hid_t studies, const gs_stored_study *study) {
    const hid_t group = gs_h5_group(h5, studies, study->name);
    write_attributes(h5, group, study);
    write_table(h5, group, &gs_dataset_table, study->datasets, study->dataset_count);
    write_table(h5, group, &gs_algorithm_table, study->algorithms, study->algorithm_count);
    write_numbered_axis(h5, group, "trial", "trial", study->trials, NULL);
    write_numbered_axis(h5, group, "checkpoint", "checkpoint", study->shape.checkpoints, NULL);
    if (has_metric(study, GS_METRIC_DEGREE_CCDF))
        write_numbered_axis(h5, group, "degree", "degree", GS_CCDF_POINTS, gs_ccdf_degree);
    const gs_h5_array budget = budget_array(study->unit);
    gs_h5_put(h5, group, &budget, study->budgets, study->shape.checkpoints * sizeof(uint64_t));
    gs_h5_put(h5, group, &key_array, study->keys, study->algorithm_count * sizeof(gs_hash));
    transfer_truth(h5, group, study);
    gs_h5_release(h5, group);
}

void gs_layout_write(gs_h5 *h5, const gs_contents *contents) {
    gs_h5_set_text(h5, h5->file, "format", FORMAT_NAME);
    gs_h5_set(h5, h5->file, "format_version", GS_H5_COUNT, &(uint64_t){GS_FORMAT_VERSION}, 0);
    const hid_t runs = gs_h5_group(h5, h5->file, "runs");
    write_numbered_axis(h5, runs, gs_run_table.axis, "invocation", contents->run_count, NULL);
    write_table(h5, runs, &gs_run_table, contents->runs, contents->run_count);
    gs_h5_release(h5, runs);
    const hid_t studies = gs_h5_group(h5, h5->file, "studies");
    for (size_t s = 0; s < contents->study_count && gs_h5_ok(h5); s++)
        write_study(h5, studies, &contents->studies[s]);
    gs_h5_release(h5, studies);
}

/* ---- Reading ---- */

/* NULL if there is no such attribute. */
static char *optional_text(gs_h5 *h5, hid_t object, const char *name) {
    const bool exists = gs_h5_ok(h5) && gs_h5_check(h5, H5Aexists(object, name)) > 0;
    return exists ? gs_h5_text(h5, object, name) : NULL;
}

static void check_format(gs_h5 *h5) {
    char *name = optional_text(h5, h5->file, "format");
    if (gs_h5_ok(h5) && (!name || strcmp(name, FORMAT_NAME) != 0))
        gs_error_set(&h5->error, GS_BAD_INPUT, "%s is not a gsbench results file", h5->name.text);
    free(name);
    const uint64_t version = gs_h5_count(h5, h5->file, "format_version");
    if (gs_h5_ok(h5) && version > GS_FORMAT_VERSION)
        gs_error_set(&h5->error, GS_BAD_INPUT,
                     "%s has format version %" PRIu64
                     ", and needs a newer gsbench: this one reads up to version %d",
                     h5->name.text, version, GS_FORMAT_VERSION);
}

static void blank_column(gs_h5 *h5, hid_t group, const gs_row_table *table, const gs_column *column,
                         char *rows) {
    const size_t count = column->type == GS_H5_TEXT ? gs_h5_length(h5, group, table->axis) : 0;
    for (size_t i = 0; i < count; i++)
        *(char **)(rows + i * table->row_size + column->offset) = gs_h5_alloc(h5, 1, 1);
}

static void read_table(gs_h5 *h5, hid_t group, const gs_row_table *table, void *rows) {
    const gs_column *end = table->columns;
    while (end->name)
        end++;
    for (const gs_column *column = table->columns; column < end && gs_h5_ok(h5); column++) {
        const gs_h5_array array = column_array(table, column);
        if (column >= end - table->optional &&
            gs_h5_check(h5, H5Lexists(group, column->name, H5P_DEFAULT)) == 0)
            blank_column(h5, group, table, column, rows);
        else
            gs_h5_get(h5, group, &array, (char *)rows + column->offset, table->row_size);
    }
}

static gs_status parse_attributes(const char *unit, const char *model, char *metrics,
                                  const char *headline, gs_stored_study *study, gs_error *error) {
    size_t index = 0;
    GS_TRY(gs_find_name("unit", unit, gs_unit_names, GS_COUNT(gs_unit_names), &index, error));
    study->unit = (gs_unit)index;
    gs_params_preset(gs_model_params, study->model);
    if (model && *model) /* a setting that is newer than the file keeps its default */
        GS_TRY(gs_params_assign(gs_model_params, model, study->model, error));
    while (metrics) {
        gs_metric_id id = 0;
        GS_TRY(gs_metric_find(strsep(&metrics, " "), &id, error));
        study->shape.metrics |= GS_METRIC_BIT(id);
    }
    return gs_metric_find(headline, &study->headline, error);
}

static void read_attributes(gs_h5 *h5, hid_t group, gs_stored_study *study) {
    char *unit = gs_h5_text(h5, group, "unit");
    char *model = optional_text(h5, group, "query_model");
    char *metrics = gs_h5_text(h5, group, "metrics");
    char *headline = gs_h5_text(h5, group, "headline");
    if (gs_h5_ok(h5) &&
        parse_attributes(unit, model, metrics, headline, study, &h5->error) != GS_OK)
        gs_error_prefix(&h5->error, "%s is damaged or needs a newer gsbench: ", h5->name.text);
    free(unit);
    free(model);
    free(metrics);
    free(headline);
}

static void read_study(gs_h5 *h5, gs_stored_study *study) {
    const hid_t group = gs_layout_study(h5, study);
    read_attributes(h5, group, study);
    study->dataset_count = gs_h5_length(h5, group, gs_dataset_table.axis);
    study->algorithm_count = gs_h5_length(h5, group, gs_algorithm_table.axis);
    study->trials = (uint32_t)gs_h5_length(h5, group, "trial");
    study->shape.checkpoints = gs_h5_length(h5, group, "checkpoint");
    if (has_metric(study, GS_METRIC_DEGREE_CCDF) &&
        gs_h5_length(h5, group, "degree") != GS_CCDF_POINTS)
        gs_h5_damaged(h5, "the axis degree has the wrong length");
    if (gs_h5_ok(h5) && !gs_stored_study_allocate(study))
        (void)gs_no_memory(&h5->error);
    read_table(h5, group, &gs_dataset_table, study->datasets);
    read_table(h5, group, &gs_algorithm_table, study->algorithms);
    const gs_h5_array budget = budget_array(study->unit);
    gs_h5_get(h5, group, &budget, study->budgets, study->shape.checkpoints * sizeof(uint64_t));
    gs_h5_get(h5, group, &key_array, study->keys, study->algorithm_count * sizeof(gs_hash));
    transfer_truth(h5, group, study);
    for (size_t d = 0; d < study->dataset_count && gs_h5_ok(h5); d++) {
        gs_stored_dataset *dataset = &study->datasets[d];
        dataset->truth.properties.nodes = (double)dataset->nodes;
        dataset->truth.properties.edges = (double)dataset->edges;
    }
    gs_h5_release(h5, group);
}

static char *member_name(gs_h5 *h5, hid_t group, size_t i) {
    const hid_t length = gs_h5_check(h5, H5Lget_name_by_idx(group, ".", H5_INDEX_CRT_ORDER,
                                                            H5_ITER_INC, i, NULL, 0, H5P_DEFAULT));
    char *name = gs_h5_alloc(h5, (size_t)length + 1, 1);
    if (name)
        gs_h5_check(h5, H5Lget_name_by_idx(group, ".", H5_INDEX_CRT_ORDER, H5_ITER_INC, i, name,
                                           (size_t)length + 1, H5P_DEFAULT));
    return name;
}

void gs_layout_read(gs_h5 *h5, gs_contents *contents) {
    *contents = (gs_contents){0};
    check_format(h5);
    const hid_t runs = gs_h5_group(h5, h5->file, "runs");
    contents->run_count = gs_h5_length(h5, runs, gs_run_table.axis);
    contents->runs = gs_h5_alloc(h5, contents->run_count, sizeof *contents->runs);
    read_table(h5, runs, &gs_run_table, contents->runs);
    gs_h5_release(h5, runs);
    const hid_t studies = gs_h5_group(h5, h5->file, "studies");
    H5G_info_t info = {0};
    gs_h5_check(h5, H5Gget_info(studies, &info));
    contents->studies = gs_h5_alloc(h5, info.nlinks, sizeof *contents->studies);
    while (contents->studies && contents->study_count < info.nlinks && gs_h5_ok(h5)) {
        gs_stored_study *study = &contents->studies[contents->study_count];
        study->name = member_name(h5, studies, contents->study_count++);
        read_study(h5, study);
    }
    gs_h5_release(h5, studies);
}
