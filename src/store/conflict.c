#include "store/conflict.h"

#include "base/params.h"
#include "crawl/model.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *kind; /* "dataset" or "algorithm"; NULL for the study itself */
    const gs_labelled *a, *b;
    gs_error *error;
} pair;

static gs_status same_text(const pair *two, const char *what, const char *a, const char *b) {
    if (strcmp(a, b) == 0)
        return GS_OK;
    gs_error_set(two->error, GS_BAD_INPUT, "study '%s' differs in its %s: %s in %s, but %s in %s",
                 two->a->study->name, what, *a ? a : "none", two->a->file, *b ? b : "none",
                 two->b->file);
    if (two->kind)
        gs_error_prefix(two->error, "%s '%s' of ", two->kind, two->a->label);
    return gs_error_prefix(two->error, "the files conflict: ");
}

static gs_status same_count(const pair *two, const char *what, uint64_t a, uint64_t b) {
    if (a == b)
        return GS_OK;
    char texts[2][24];
    snprintf(texts[0], sizeof texts[0], "%" PRIu64, a);
    snprintf(texts[1], sizeof texts[1], "%" PRIu64, b);
    return same_text(two, what, texts[0], texts[1]);
}

gs_status gs_studies_agree(const gs_labelled *a, const gs_labelled *b, gs_error *error) {
    const pair two = {NULL, a, b, error};
    const gs_stored_study *x = a->study;
    const gs_stored_study *y = b->study;
    GS_TRY(same_text(&two, "budget's unit", gs_unit_names[x->unit], gs_unit_names[y->unit]));
    GS_TRY(same_text(&two, "query model", gs_params_format(gs_model_params, x->model).text,
                     gs_params_format(gs_model_params, y->model).text));
    GS_TRY(same_text(&two, "metrics", gs_metric_names(x->shape.metrics).text,
                     gs_metric_names(y->shape.metrics).text));
    return same_count(&two, "number of checkpoints", x->shape.checkpoints, y->shape.checkpoints);
}

gs_status gs_datasets_agree(const gs_labelled *a, const gs_labelled *b, gs_error *error) {
    const pair two = {"dataset", a, b, error};
    const gs_stored_dataset *x = &a->study->datasets[a->index];
    const gs_stored_dataset *y = &b->study->datasets[b->index];
    GS_TRY(same_text(&two, "graph", gs_hash_format(x->hash).text, gs_hash_format(y->hash).text));
    GS_TRY(same_count(&two, "seed", x->seed, y->seed));
    GS_TRY(same_count(&two, "harness revision", x->harness_revision, y->harness_revision));
    const size_t checkpoints = a->study->shape.checkpoints;
    for (size_t c = checkpoints; c-- > 0;) /* the last is the one that a config names */
        GS_TRY(same_count(&two, "budget", a->study->budgets[a->index * checkpoints + c],
                          b->study->budgets[b->index * checkpoints + c]));
    return GS_OK;
}

gs_status gs_algorithms_agree(const gs_labelled *a, const gs_labelled *b, gs_error *error) {
    const pair two = {"algorithm", a, b, error};
    const gs_stored_algorithm *x = &a->study->algorithms[a->index];
    const gs_stored_algorithm *y = &b->study->algorithms[b->index];
    GS_TRY(same_text(&two, "sampler", x->sampler, y->sampler));
    GS_TRY(same_count(&two, "sampler revision", x->revision, y->revision));
    GS_TRY(same_text(&two, "plugin", x->plugin_hash, y->plugin_hash));
    return same_text(&two, "parameters", x->parameters, y->parameters);
}
