/* The handler may run on any thread, and only sets a flag that is polled. */
#include "run/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile int requested;

static void on_signal(int number) {
    (void)number;
    gs_interrupt_request();
}

void gs_interrupt_listen(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGUSR1, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    action.sa_flags |= (int)SA_RESETHAND;
    sigaction(SIGINT, &action, NULL);
}

void gs_interrupt_request(void) {
    __atomic_store_n(&requested, 1, __ATOMIC_SEQ_CST);
}

bool gs_interrupted(void) {
    return __atomic_load_n(&requested, __ATOMIC_SEQ_CST);
}

const volatile int *gs_interrupt_flag(void) {
    return &requested;
}
