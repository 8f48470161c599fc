/* From a plan to the contents of its results file.
 *
 * An optional dataset that has gone missing has no keys in the plan. So a copy of the plan is bound
 * with the graph's hash and size as the earlier file gives them: the stored trials then match only
 * if everything else about them is unchanged, just as if the graph were there. */
#include "store/contents.h"

#include "base/params.h"
#include "samplers/registry.h"

#include <stdlib.h>
#include <string.h>

static const char *component_of(const gs_dataset *dataset) {
    return dataset->spec.largest_component ? "largest" : "all";
}

/* Folders are not compared: a project is often copied to a machine that lacks its data. */
static const gs_stored_dataset *find_stored(const gs_contents *earlier, const gs_dataset *dataset,
                                            const char *source) {
    for (size_t s = 0; s < earlier->study_count; s++)
        for (size_t d = 0; d < earlier->studies[s].dataset_count; d++) {
            const gs_stored_dataset *stored = &earlier->studies[s].datasets[d];
            if (strcmp(stored->label, dataset->label) == 0 &&
                strcmp(stored->component, component_of(dataset)) == 0 &&
                strcmp(basename(stored->source), basename(source)) == 0)
                return stored;
        }
    return NULL;
}

static gs_status recall_facts(const gs_contents *earlier, gs_dataset *dataset, gs_error *error) {
    char *source = gs_graph_spec_format(&dataset->spec);
    if (!source)
        return gs_no_memory(error);
    const gs_stored_dataset *stored = find_stored(earlier, dataset, source);
    free(source);
    if (stored)
        dataset->facts = (gs_dataset_facts){.present = true,
                                            .hash = stored->hash,
                                            .nodes = (uint32_t)stored->nodes,
                                            .edges = stored->edges};
    return GS_OK;
}

/* The copy owns its two arrays and what binding allocates, and borrows the rest. */
static gs_status bind_copy(const gs_plan *plan, const gs_contents *earlier, gs_plan *copy,
                           gs_error *error) {
    *copy = *plan;
    copy->cells = NULL;
    copy->datasets = calloc(plan->dataset_count, sizeof *copy->datasets);
    copy->studies = calloc(plan->study_count, sizeof *copy->studies);
    if (!copy->datasets || !copy->studies)
        return gs_no_memory(error);
    for (size_t s = 0; s < plan->study_count; s++) {
        copy->studies[s] = plan->studies[s];
        copy->studies[s].budgets = NULL;
    }
    for (size_t d = 0; d < plan->dataset_count; d++) {
        copy->datasets[d] = plan->datasets[d];
        if (!plan->datasets[d].facts.present)
            GS_TRY(recall_facts(earlier, &copy->datasets[d], error));
    }
    return gs_plan_bind(copy, error);
}

static void free_copy(gs_plan *copy) {
    for (size_t s = 0; copy->studies && s < copy->study_count; s++)
        free(copy->studies[s].budgets);
    free(copy->studies);
    free(copy->datasets);
    free(copy->cells);
}

static bool share_a_key(const gs_cell *cells, size_t count, const gs_hash *keys, size_t key_count) {
    for (size_t c = 0; c < count; c++)
        for (size_t k = 0; k < key_count; k++)
            if (gs_hash_equal(cells[c].key, keys[k]))
                return true;
    return false;
}

/* The dataset as stored beside one of these cells' keys, and so with their metrics' true values. */
static const gs_stored_dataset *find_holder(const gs_contents *earlier, const gs_cell *cells,
                                            size_t count) {
    for (size_t s = 0; s < earlier->study_count; s++) {
        const gs_stored_study *study = &earlier->studies[s];
        for (size_t d = 0; d < study->dataset_count; d++)
            if (gs_hash_equal(study->datasets[d].hash, cells->dataset->facts.hash) &&
                share_a_key(cells, count, study->keys + d * study->algorithm_count,
                            study->algorithm_count))
                return &study->datasets[d];
    }
    return NULL;
}

static bool describe_dataset(const gs_dataset *dataset, uint64_t seed, gs_stored_dataset *stored) {
    gs_read_settings_text reading = gs_read_settings_format(&dataset->spec.reading);
    const gs_stored_dataset row = {.label = dataset->label,
                                   .source = gs_graph_spec_format(&dataset->spec),
                                   .reading = reading.text,
                                   .component = (char *)component_of(dataset),
                                   .hash = dataset->facts.hash,
                                   .nodes = dataset->facts.nodes,
                                   .edges = dataset->facts.edges,
                                   .dropped = dataset->facts.dropped,
                                   .seed = seed,
                                   .harness_revision = GS_HARNESS_REVISION,
                                   .truth = dataset->facts.truth,
                                   .cached = true};
    const bool whole = row.source && gs_row_copy(&gs_dataset_table, stored, &row);
    free(row.source);
    return whole;
}

static bool keep_dataset(const gs_dataset *dataset, gs_stored_dataset held,
                         gs_stored_dataset *stored) {
    held.label = dataset->label;
    return gs_row_copy(&gs_dataset_table, stored, &held);
}

static bool describe_algorithm(const gs_algorithm *algorithm, gs_stored_algorithm *stored) {
    const gs_sampler *sampler = algorithm->sampler;
    gs_params_text parameters = gs_params_format(sampler->params, algorithm->params);
    const gs_origin *origin = sampler->origin;
    const gs_stored_algorithm row = {.label = algorithm->label,
                                     .sampler = (char *)sampler->name,
                                     .parameters = parameters.text,
                                     .needs = (char *)gs_sampler_needs_text(sampler),
                                     .plugin = origin ? (char *)origin->path : NULL,
                                     .plugin_hash = origin ? (char *)origin->hash : NULL,
                                     .revision = sampler->revision};
    return gs_row_copy(&gs_algorithm_table, stored, &row);
}

typedef struct {
    const gs_plan *plan, *bound; /* as given, and with the absent datasets recalled */
    const gs_contents *earlier;
} describer;

/* Appends the study's `d`-th dataset, unless it is absent and has no key in the earlier file. */
static bool add_dataset(const describer *from, const gs_study *study, size_t d,
                        gs_stored_study *stored) {
    const gs_dataset *dataset = &from->plan->datasets[study->datasets[d]];
    const gs_cell *cells = from->bound->cells + study->first_cell + d * study->algorithm_count;
    const gs_stored_dataset *held = NULL;
    if (!dataset->facts.present) {
        held = find_holder(from->earlier, cells, study->algorithm_count);
        if (!held)
            return true;
    }
    const size_t row = stored->dataset_count++;
    const size_t checkpoints = study->shape.checkpoints;
    memcpy(stored->budgets + row * checkpoints, study->budgets + d * checkpoints,
           checkpoints * sizeof *stored->budgets);
    for (size_t a = 0; a < study->algorithm_count; a++)
        stored->keys[row * study->algorithm_count + a] = cells[a].key;
    return held ? keep_dataset(dataset, *held, &stored->datasets[row])
                : describe_dataset(dataset, from->plan->seed, &stored->datasets[row]);
}

static bool describe_study(const describer *from, const gs_study *study, gs_stored_study *stored) {
    *stored = (gs_stored_study){.name = gs_utf8_copy(study->name),
                                .unit = study->unit,
                                .shape = study->shape,
                                .headline = study->headline,
                                .trials = study->trials,
                                .dataset_count = study->dataset_count,
                                .algorithm_count = study->algorithm_count};
    memcpy(stored->model, study->model, sizeof stored->model);
    bool whole = stored->name && gs_stored_study_allocate(stored);
    stored->dataset_count = 0;
    for (size_t a = 0; whole && a < study->algorithm_count; a++)
        whole = describe_algorithm(&from->plan->algorithms[study->algorithms[a]],
                                   &stored->algorithms[a]);
    for (size_t d = 0; whole && d < study->dataset_count; d++)
        whole = add_dataset(from, study, d, stored);
    return whole;
}

static bool describe(const describer *from, gs_contents *contents) {
    contents->studies = calloc(from->bound->study_count, sizeof *contents->studies);
    contents->runs = calloc(from->earlier->run_count + 1, sizeof *contents->runs);
    bool whole = contents->studies && contents->runs;
    for (size_t s = 0; whole && s < from->bound->study_count; s++) {
        gs_stored_study *stored = &contents->studies[contents->study_count];
        whole = describe_study(from, &from->bound->studies[s], stored);
        if (stored->dataset_count > 0)
            contents->study_count++;
        else
            gs_stored_study_free(stored);
    }
    for (size_t r = 0; whole && r < from->earlier->run_count; r++)
        whole = gs_row_copy(&gs_run_table, &contents->runs[contents->run_count++],
                            &from->earlier->runs[r]);
    return whole;
}

gs_status gs_contents_from_plan(const gs_plan *plan, const gs_contents *earlier,
                                gs_contents *contents, gs_error *error) {
    *contents = (gs_contents){0};
    bool all_present = true;
    for (size_t d = 0; d < plan->dataset_count; d++)
        all_present = all_present && plan->datasets[d].facts.present;
    gs_plan copy = {0};
    gs_status status = all_present ? GS_OK : bind_copy(plan, earlier, &copy, error);
    const describer from = {plan, all_present ? plan : &copy, earlier};
    if (status == GS_OK && !describe(&from, contents))
        status = gs_no_memory(error);
    free_copy(&copy);
    return status;
}
