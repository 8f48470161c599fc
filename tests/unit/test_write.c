/* The writers, on ids that only a graph from memory can have. The command's tests cover the rest.
 */
#include "graph/read/text.h"
#include "scratch.h"
#include "support.h"
#include "write/graph.h"

#include <stdlib.h>
#include <string.h>

static void check_refused(const char *id, const char *words) {
    static const char *const names[] = {"s.txt", "s.csv", "s.mtx", "s.graphml", "s.mtx.gz"};
    const gs_listing graph = {3, (const char *const[]){"a", "b", id}, 1, (const uint32_t[]){0, 1}};
    for (size_t i = 0; i < GS_COUNT(names); i++) {
        write_scratch(names[i], "earlier", strlen("earlier"));
        gs_destination destination;
        assert_ok(gs_destination_choose(names[i], "", &destination, &test_error));
        assert_fails(gs_write_graph(&graph, &destination, &test_error), GS_BAD_INPUT, words);
        char *bytes = NULL;
        size_t size = 0;
        assert_ok(gs_read_file(names[i], 100, &bytes, &size, &test_error));
        assert_string_equal(bytes, "earlier");
        free(bytes);
    }
}

static void ids_that_would_not_read_back_are_refused(void **state) {
    (void)state;
    check_refused("x\n%id 4 y", "'x\\x0a%id 4 y' has a line break");
    check_refused("x\r", "a line break");
    check_refused("", "no characters");
    char *longest = calloc(GS_MAX_LINE + 1, 1);
    assert_non_null(longest);
    check_refused(memset(longest, 'x', GS_MAX_LINE), "mebibyte");
    check_refused(memset(longest, '\n', GS_MAX_LINE), "a line break");
    free(longest);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(ids_that_would_not_read_back_are_refused)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
