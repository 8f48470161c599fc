/* Only the master downloads, so ranks do not compete and progress is told from where it is made.
 * Meanwhile all ranks meet several times a second, so that a signal to any of them is heard. */
#include "run/stages.h"

#include "base/clock.h"
#include "plan/downloads.h"
#include "run/interrupt.h"

#define MEETING_SECONDS 0.1

typedef enum {
    BUSY,
    FINISHED,
    STOPPED
} standing;

typedef struct {
    const gs_run_state *run;
    double next_meeting;
} downloader;

/* Shares the master's standing, and returns whether no rank has been interrupted. */
static bool meet(const gs_world *world, standing *masters) {
    gs_world_share(masters, sizeof *masters);
    return gs_world_agree(world, gs_interrupted() ? GS_FAILED : GS_OK, &(gs_error){0}) == GS_OK;
}

static bool tell(void *context, const gs_fetch_progress *progress) {
    downloader *self = context;
    const gs_observer *observer = self->run->observer;
    observer->downloading(observer->context, progress);
    if (gs_wall_seconds() < self->next_meeting)
        return true;
    self->next_meeting = gs_wall_seconds() + MEETING_SECONDS;
    return meet(self->run->world, &(standing){BUSY});
}

static gs_status download_all(gs_run_state *run, gs_fetcher *fetcher, gs_error *error) {
    GS_TRY(gs_plan_check_paths(&run->plan, error));
    for (size_t i = 0; i < run->plan.dataset_count; i++) {
        gs_dataset *dataset = &run->plan.datasets[i];
        const gs_status status = gs_dataset_fetch(dataset, fetcher, dataset->optional, error);
        dataset->told_missing = status == GS_MISSING;
        if (status == GS_MISSING)
            run->observer->missing(run->observer->context, error->message);
        else if (status != GS_OK)
            return status;
    }
    return GS_OK;
}

gs_status gs_download_datasets(gs_run_state *run, bool *stopped, gs_error *error) {
    gs_status status = GS_OK;
    standing masters = BUSY;
    if (run->world->rank == GS_MASTER) {
        downloader self = {.run = run};
        gs_fetcher fetcher = {.watch = {.tell = tell, .context = &self}};
        status = download_all(run, &fetcher, error);
        masters = fetcher.watch.stopped ? STOPPED : FINISHED;
    }
    do
        meet(run->world, &masters);
    while (masters == BUSY);
    *stopped = masters == STOPPED;
    return *stopped ? GS_OK : gs_world_agree(run->world, status, error);
}
