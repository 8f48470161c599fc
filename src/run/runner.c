/* Graphs are counted by the threads that hold them. A thread takes the lock only when it moves to
 * another cell. */
#include "run/runner.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    gs_graph graph;
    gs_tail degrees;        /* only once a cell has asked for it */
    gs_landmarks landmarks; /* likewise */
    int users;
} shared_graph;

typedef struct {
    gs_workspace *workspace;
    const gs_cell *cell;
    shared_graph *held;
    gs_tail degrees;        /* a copy, since another thread may set the graph's meanwhile */
    gs_landmarks landmarks; /* likewise */
} desk;

struct gs_runner {
    const gs_plan *plan;
    const gs_staging *staging;
    pthread_mutex_t lock;
    shared_graph *graphs; /* by dataset */
    int threads;
    desk desks[];
};

/* For the handler of a crash. */
static _Thread_local volatile gs_trial_name current;

gs_trial_name gs_runner_current(void) {
    return current;
}

gs_runner *gs_runner_new(const gs_plan *plan, const gs_staging *staging, int threads) {
    gs_runner *runner = calloc(1, sizeof *runner + (size_t)threads * sizeof(desk));
    shared_graph *graphs = calloc(plan->dataset_count + 1, sizeof *graphs);
    if (!runner || !graphs) {
        free(runner);
        free(graphs);
        return NULL;
    }
    *runner = (gs_runner){plan, staging, PTHREAD_MUTEX_INITIALIZER, graphs, threads};
    return runner;
}

static void release(desk *from) {
    shared_graph *held = from->held;
    from->held = NULL;
    from->cell = NULL;
    if (!held || --held->users > 0)
        return;
    gs_graph_close(&held->graph);
    free(held->degrees.points);
    gs_landmarks_close(&held->landmarks);
    *held = (shared_graph){0};
}

void gs_runner_free(gs_runner *runner) {
    if (!runner)
        return;
    for (int i = 0; i < runner->threads; i++) {
        gs_workspace_free(runner->desks[i].workspace);
        release(&runner->desks[i]);
    }
    pthread_mutex_destroy(&runner->lock);
    free(runner->graphs);
    free(runner);
}

/* With the lock held. */
static gs_status move_to(gs_runner *runner, desk *mine, const gs_cell *cell, gs_error *error) {
    const size_t dataset = (size_t)(cell->dataset - runner->plan->datasets);
    shared_graph *wanted = &runner->graphs[dataset];
    if (mine->held != wanted) {
        release(mine);
        if (wanted->users == 0)
            GS_TRY(gs_staging_map(runner->staging, runner->plan, dataset, &wanted->graph, error));
        wanted->users++;
        mine->held = wanted;
    }
    if (cell->series.shape.metrics & GS_METRIC_BIT(GS_METRIC_DEGREE_KS) && !wanted->degrees.points)
        GS_TRY(gs_graph_degrees(&wanted->graph, &wanted->degrees, error));
    GS_TRY(gs_landmarks_open_cached(&wanted->graph, gs_metrics_wants(cell->series.shape.metrics),
                                    &wanted->landmarks, error));
    mine->degrees = wanted->degrees;
    mine->landmarks = wanted->landmarks;
    mine->cell = cell;
    return GS_OK;
}

static gs_status run_at(gs_runner *runner, desk *mine, const gs_cell *cell, uint32_t index,
                        gs_record *record, gs_error *error) {
    /* Made by the thread that uses it, so that its memory is near that thread's CPU. */
    if (!mine->workspace)
        mine->workspace = gs_workspace_new();
    if (!mine->workspace)
        return gs_no_memory(error);
    if (mine->cell != cell) {
        pthread_mutex_lock(&runner->lock);
        const gs_status status = move_to(runner, mine, cell, error);
        pthread_mutex_unlock(&runner->lock);
        GS_TRY(status);
    }
    const gs_graph *graph = &mine->held->graph;
    const gs_trial trial = {.graph = graph,
                            .graph_degrees = mine->degrees,
                            .landmarks = mine->landmarks,
                            .series = &cell->series,
                            .index = index,
                            .start = gs_start_node(graph, cell->series.seed, index)};
    current = (gs_trial_name){cell, index};
    const gs_status status = gs_trial_run(mine->workspace, &trial, record, error);
    current.cell = NULL;
    if (status == GS_OK)
        return GS_OK;
    const gs_error cause = *error;
    return gs_fail(error, status,
                   "%s (each thread holds one trial: try fewer --threads, or more memory)",
                   cause.message);
}

size_t gs_runner_record_size(void *runner, size_t cell) {
    const gs_runner *self = runner;
    return gs_record_size(self->plan->cells[cell].series.shape);
}

gs_status gs_runner_run(void *runner, int thread, size_t cell, uint32_t trial, void *record,
                        gs_error *error) {
    gs_runner *self = runner;
    const gs_cell *of = &self->plan->cells[cell];
    if (run_at(self, &self->desks[thread], of, trial, record, error) == GS_OK)
        return GS_OK;
    /* The input was found sound before any trial ran, so this is never the user's mistake. */
    error->status = GS_FAILED;
    return gs_error_prefix(error, "trial %u of %s on %s in study %s: ", trial, of->algorithm->label,
                           of->dataset->label, of->study->name);
}
