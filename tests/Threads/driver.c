/* A threaded server without the network: runs one script as several requests in each of several threads. */
#include "sapi/embed/php_embed.h"

#include <pthread.h>

#ifndef ZTS
#error "A thread-safe PHP is needed"
#endif

enum {
    THREADS = 4,
    REQUESTS = 4
};

typedef struct worker {
    pthread_t id;
    int number;
    int passed;
    const char *script;
} worker;

/* The extension is linked in, because PHP loads one with RTLD_DEEPBIND, which the sanitizers refuse. */
zend_module_entry *get_module(void);

static pthread_barrier_t all_ready;

static int start_with_extension(sapi_module_struct *sapi)
{
    return php_module_startup(sapi, get_module());
}

static void set_variable(const char *name, zend_long number)
{
    zval value;
    ZVAL_LONG(&value, number);
    zend_hash_str_update(&EG(symbol_table), name, strlen(name), &value);
}

/* The script sees $thread and $request, and passes by returning true. */
static bool run_script(const worker *self, int request)
{
    volatile bool passed = false;
    zend_file_handle file;
    zend_stream_init_filename(&file, self->script);
    set_variable("thread", self->number);
    set_variable("request", request);
    zend_first_try
    {
        zval result;
        ZVAL_UNDEF(&result);
        zend_execute_scripts(ZEND_REQUIRE, &result, 1, &file);
        passed = Z_TYPE(result) == IS_TRUE;
        zval_ptr_dtor(&result);
    }
    zend_end_try();
    zend_destroy_file_handle(&file);
    return passed;
}

static void *serve(void *argument)
{
    worker *self = argument;
    (void)ts_resource(0);
    pthread_barrier_wait(&all_ready);
    /* Threads end at different times, so that some free their caches while others use theirs. */
    for (int request = 0; request < REQUESTS + self->number && php_request_startup() == SUCCESS; request++) {
        self->passed += run_script(self, request);
        php_request_shutdown(NULL);
    }
    ts_free_thread();
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "Usage: %s SCRIPT\n", argv[0]);
        return EXIT_FAILURE;
    }
    php_embed_module.startup = start_with_extension;
    php_embed_module.php_ini_ignore = 1;
    if (php_embed_init(argc, argv) != SUCCESS) {
        fputs("PHP did not start\n", stderr);
        return EXIT_FAILURE;
    }

    worker workers[THREADS];
    pthread_barrier_init(&all_ready, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){.number = i, .script = argv[1]};
        if (pthread_create(&workers[i].id, NULL, serve, &workers[i]) != 0) {
            fprintf(stderr, "Thread %d did not start\n", i);
            return EXIT_FAILURE;
        }
    }
    int passed = 0;
    int planned = 0;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].id, NULL);
        passed += workers[i].passed;
        planned += REQUESTS + i;
    }
    php_embed_shutdown();
    printf("%d of %d requests in %d threads passed\n", passed, planned, THREADS);
    return passed == planned ? EXIT_SUCCESS : EXIT_FAILURE;
}
