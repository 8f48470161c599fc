/* What decides a trial: its key, its start node and its random stream. */
#include "trial/identity.h"

#include "base/params.h"
#include "crawl/model.h"

static void hash_algorithm(gs_hash *hash, const gs_series *series) {
    gs_hash_string(hash, series->sampler->name);
    gs_hash_string(hash, gs_params_format(series->sampler->params, series->params).text);
}

gs_hash gs_series_key(const gs_series *series, gs_hash graph) {
    gs_hash key = graph;
    gs_hash_number(&key, GS_HARNESS_REVISION);
    hash_algorithm(&key, series);
    gs_hash_number(&key, series->sampler->revision);
    if (series->sampler->origin)
        gs_hash_string(&key, series->sampler->origin->hash);
    /* Only settings that differ from the default count, so a new one leaves old keys valid. */
    for (size_t i = 0; gs_model_params[i].name; i++)
        if (i != GS_MODEL_RATE && series->model[i] != gs_model_params[i].preset) {
            gs_hash_string(&key, gs_model_params[i].name);
            gs_hash_string(&key, gs_param_format(&gs_model_params[i], series->model[i]).text);
        }
    const uint64_t numbers[] = {series->seed, series->unit, series->shape.metrics};
    gs_hash_bytes(&key, numbers, sizeof numbers);
    gs_hash_bytes(&key, series->budgets, series->shape.checkpoints * sizeof *series->budgets);
    gs_hash_landmarks(&key, gs_metrics_wants(series->shape.metrics));
    return key;
}

uint32_t gs_start_node(const gs_graph *graph, uint64_t seed, uint32_t index) {
    gs_hash hash = graph->hash;
    const uint64_t numbers[] = {seed, index};
    gs_hash_bytes(&hash, numbers, sizeof numbers);
    gs_rng rng;
    gs_rng_seed(&rng, hash.low, hash.high);
    return (uint32_t)gs_rng_below(&rng, graph->nodes);
}

gs_hash gs_trial_stream(const gs_trial *trial) {
    gs_hash stream = {trial->series->seed, trial->index};
    gs_hash_string(&stream, trial->graph ? gs_graph_label(trial->graph, trial->start)
                                         : gs_labels_at(trial->supplier->ids, trial->start));
    hash_algorithm(&stream, trial->series);
    return stream;
}
