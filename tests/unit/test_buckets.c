/* Buckets against a naive array of scores, with and without vector instructions. */
#include "trials.h"

#include "crawl/state.h"

#include <math.h>

enum {
    WIDE,
    CLEARING, /* the chance of a clear after each query */
    HIGHEST,  /* of inserted scores; 0 for no inserts */
};

static const gs_param settings[] = {
    [WIDE] = {"wide", "", GS_INTEGER, 0, 0, 1, NULL},
    [CLEARING] = {"clearing", "", GS_REAL, 0, 0, 1, NULL},
    [HIGHEST] = {"highest", "", GS_INTEGER, 0, 0, 1e9, NULL},
    {0},
};

static void raise_both(gs_buckets *buckets, gs_node_array *naive, gs_nodes nodes) {
    gs_buckets_raise(buckets, nodes);
    for (uint32_t i = 0; i < nodes.count; i++)
        GS_AT(uint32_t, naive, nodes.at[i])++;
}

static gs_node pop_and_compare(gs_crawl *crawl, gs_buckets *buckets, gs_node_array *naive) {
    uint64_t count = 0, total = 0, best = 0;
    for (gs_node node = 0; node < gs_seen_count(crawl); node++) {
        const uint32_t score = gs_is_closed(crawl, node) ? 0 : GS_AT(uint32_t, naive, node);
        count += score > 0;
        total += score;
        best = score > best ? score : best;
    }
    assert_int_equal(gs_buckets_count(buckets), count);
    assert_int_equal(gs_buckets_total(buckets), total);
    uint32_t score = 0;
    const gs_node node = gs_buckets_pop(buckets, &score);
    assert_int_equal(score, best);
    if (node != GS_NO_NODE) {
        assert_false(gs_is_closed(crawl, node));
        assert_int_equal(GS_AT(uint32_t, naive, node), best);
        GS_AT(uint32_t, naive, node) = 0;
    }
    return node;
}

static void use_at_random(gs_crawl *crawl, const double *params) {
    crawl->handles.wide = params[WIDE] > 0 && gs_can_go_wide();
    gs_rng rng;
    gs_rng_seed(&rng, 1, 0);
    crawl->now.rng = rng; /* the parameters would give each variant its own stream */
    gs_buckets *buckets = gs_buckets_new(crawl);
    gs_node_array *naive = gs_node_array_new(crawl, sizeof(uint32_t));
    for (gs_node node = GS_START; node != GS_NO_NODE;) {
        raise_both(buckets, naive, gs_query(crawl, node));
        const gs_node other = gs_random_open_node(crawl);
        if (other != GS_NO_NODE && gs_rng_below(&rng, 8) == 0)
            raise_both(buckets, naive, (gs_nodes){(gs_node[]){other, node, other, other}, 4});
        if (other != GS_NO_NODE && params[HIGHEST] > 0) {
            GS_AT(uint32_t, naive, other) =
                1 + (uint32_t)gs_rng_below(&rng, (uint64_t)params[HIGHEST]);
            gs_buckets_insert(buckets, other, GS_AT(uint32_t, naive, other));
        }
        if (gs_rng_unit(&rng) < params[CLEARING]) {
            gs_buckets_clear(buckets);
            for (gs_node each = 0; each < gs_seen_count(crawl); each++)
                GS_AT(uint32_t, naive, each) = 0;
        }
        node = pop_and_compare(crawl, buckets, naive);
        if (node == GS_NO_NODE || gs_rng_below(&rng, 16) == 0)
            node = other;
    }
}

static void they_give_a_best_node_alike_on_every_cpu(void **state) {
    (void)state;
    gs_graph graph = social_graph(2000, 1);
    const gs_sampler user = {.name = "user", .params = settings, .run = use_at_random};
    /* The last clears often enough from high scores to reach the highest zero. */
    const char *const uses[][2] = {
        {"wide=0", "wide=1"},
        {"highest=12,clearing=0.002", "highest=12,clearing=0.002,wide=1"},
        {"highest=100k,clearing=0.9", "highest=100k,clearing=0.9,wide=1"}};
    for (size_t i = 0; i < GS_COUNT(uses); i++) {
        trial_result results[2];
        for (size_t wide = 0; wide < 2; wide++)
            results[wide] = run_trial((trial_spec){
                .graph = &graph, .sampler = &user, .params = uses[i][wide], .budgets = {2000}});
        assert_int_equal(results[0].closed_count, 2000);
        assert_memory_equal(results[0].closed, results[1].closed, 2000 * sizeof(uint32_t));
        forget(&results[0]);
        forget(&results[1]);
    }
    gs_graph_close(&graph);
}

enum {
    LEAVES = 80000, /* enough for a level to be shuffled */
    BATCH = 4000,
    BATCHES = LEAVES / BATCH
};

/* Batches of leaves enter one level between draws. Each batch must give its share of those held. */
static void draw_among_ties(gs_crawl *crawl, const double *params) {
    (void)params;
    const gs_nodes leaves = gs_query(crawl, GS_START);
    gs_buckets *buckets = gs_buckets_new(crawl);
    double held[BATCHES] = {0};
    for (uint32_t round = 0; round < BATCHES; round++) {
        gs_buckets_raise(buckets, (gs_nodes){leaves.at + (size_t)round * BATCH, BATCH});
        held[round] = BATCH;
        const double share = BATCH / 2.0 / gs_buckets_count(buckets);
        double drawn[BATCHES] = {0};
        for (uint32_t i = 0; i < BATCH / 2; i++)
            drawn[(gs_buckets_pop(buckets, NULL) - 1) / BATCH]++;
        for (uint32_t batch = 0; batch <= round; batch++) {
            assert_close(drawn[batch], share * held[batch], 4.5 * sqrt(share * held[batch]));
            held[batch] -= drawn[batch];
        }
    }
}

static void raise_repeatedly(gs_buckets *buckets, const gs_node *nodes, uint32_t count, int times) {
    while (times--)
        gs_buckets_raise(buckets, (gs_nodes){nodes, count});
}

/* Three nodes reach one score: before the floor rises past it, while it is above, and after it has
 * fallen again. */
static void draw_across_floors(gs_crawl *crawl, const double *params) {
    (void)params;
    enum {
        ROUNDS = 3000,
        HIGH = 10
    };
    const gs_node *leaves = gs_query(crawl, GS_START).at;
    gs_buckets *buckets = gs_buckets_new(crawl);
    double drawn[3] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        raise_repeatedly(buckets, leaves, 1, 4);
        raise_repeatedly(buckets, leaves + 4, HIGH, 30);
        gs_buckets_pop(buckets, NULL);
        raise_repeatedly(buckets, leaves + 1, 1, 4);
        raise_repeatedly(buckets, leaves + 3, 1, 5);
        for (int i = 0; i < HIGH; i++)
            gs_buckets_pop(buckets, NULL);
        raise_repeatedly(buckets, leaves + 2, 1, 4);
        const gs_node node = gs_buckets_pop(buckets, NULL);
        assert_in_range(node, leaves[0], leaves[2]);
        drawn[node - leaves[0]]++;
        gs_buckets_clear(buckets);
    }
    for (size_t i = 0; i < 3; i++)
        assert_close(drawn[i] / ROUNDS, 1.0 / 3, 0.04);
}

static void run_on_a_star(uint32_t leaves, void (*run)(gs_crawl *, const double *)) {
    gs_graph star = star_graph(leaves);
    const gs_sampler drawer = {.name = "drawer", .run = run};
    trial_result result =
        run_trial((trial_spec){.graph = &star, .sampler = &drawer, .start = "0", .budgets = {2}});
    assert_int_equal(outcome_at(&result, 0), GS_EXHAUSTED);
    forget(&result);
    gs_graph_close(&star);
}

static void ties_are_broken_uniformly_in_a_large_crawl(void **state) {
    (void)state;
    run_on_a_star(LEAVES, draw_among_ties);
}

static void ties_are_broken_uniformly_as_the_floor_moves(void **state) {
    (void)state;
    run_on_a_star(20, draw_across_floors);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_give_a_best_node_alike_on_every_cpu),
        cmocka_unit_test(ties_are_broken_uniformly_in_a_large_crawl),
        cmocka_unit_test(ties_are_broken_uniformly_as_the_floor_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
