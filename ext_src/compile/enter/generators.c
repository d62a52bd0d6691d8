#include "compile/enter/generators.h"

#include "compile/run/generator.h"

static zend_object_iterator *(*php_get_iterator)(zend_class_entry *, zval *, int);

/* Returns false, and does nothing, if the generator that would run is not to be compiled. */
PK_INLINE bool resume(zend_generator *generator, const zval *sent)
{
    zend_generator *running = zend_generator_get_current(generator);
    pk_binding *binding = pk_binding_to_resume(running);
    if (!binding) {
        return false;
    }
    if (sent && running->send_target && !(running->flags & ZEND_GENERATOR_CURRENTLY_RUNNING)) {
        ZVAL_COPY(running->send_target, sent);
    }
    pk_resume_generator(generator, running, binding);
    return true;
}

PK_INLINE bool has_started(const zend_generator *generator)
{
    return !Z_ISUNDEF(generator->value) || !generator->execute_data || generator->node.parent;
}

/* Whatever is first asked of a generator runs it to its first `yield`. */
static void start(zend_generator *generator)
{
    if (!has_started(generator) && !(generator->flags & ZEND_GENERATOR_CURRENTLY_RUNNING) &&
        resume(generator, NULL)) {
        generator->flags |= ZEND_GENERATOR_AT_FIRST_YIELD;
    }
}

static void move_forward(zend_object_iterator *iterator)
{
    zend_generator *generator = (zend_generator *)Z_OBJ(iterator->data);
    if (!has_started(generator) || !resume(generator, NULL)) {
        PACKED_G(php_generator_functions)->move_forward(iterator);
    }
}

static void rewind_iterator(zend_object_iterator *iterator)
{
    start((zend_generator *)Z_OBJ(iterator->data));
    PACKED_G(php_generator_functions)->rewind(iterator);
}

/* PHP's table of functions is private, and shows only in an iterator. */
static zend_object_iterator *get_iterator(zend_class_entry *class_entry, zval *object, int by_reference)
{
    zend_object_iterator *iterator = php_get_iterator(class_entry, object, by_reference);
    if (iterator && !PACKED_G(php_generator_functions)) {
        PACKED_G(php_generator_functions) = iterator->funcs;
        PACKED_G(generator_functions) = *iterator->funcs;
        PACKED_G(generator_functions).move_forward = move_forward;
        PACKED_G(generator_functions).rewind = rewind_iterator;
    }
    if (iterator && iterator->funcs == PACKED_G(php_generator_functions)) {
        iterator->funcs = &PACKED_G(generator_functions);
    }
    return iterator;
}

/* throw() is left to PHP, like any exception in a generator. */
#define METHODS(X) X(rewind) X(valid) X(current) X(key) X(next) X(send)
#define DECLARE_ORIGINAL(name) static zif_handler php_##name;
METHODS(DECLARE_ORIGINAL)

#define DEFINE_QUESTION(name)                            \
    static ZEND_NAMED_FUNCTION(generator_##name)         \
    {                                                    \
        if (ZEND_NUM_ARGS() == 0) {                      \
            start((zend_generator *)Z_OBJ_P(ZEND_THIS)); \
        }                                                \
        php_##name(execute_data, return_value);          \
    }
DEFINE_QUESTION(rewind)
DEFINE_QUESTION(valid)
DEFINE_QUESTION(current)
DEFINE_QUESTION(key)

static ZEND_NAMED_FUNCTION(generator_next)
{
    zend_generator *generator = (zend_generator *)Z_OBJ_P(ZEND_THIS);
    if (ZEND_NUM_ARGS() != 0 || !has_started(generator) || !resume(generator, NULL)) {
        php_next(execute_data, return_value);
    }
}

static ZEND_NAMED_FUNCTION(generator_send)
{
    zend_generator *generator = (zend_generator *)Z_OBJ_P(ZEND_THIS);
    if (ZEND_NUM_ARGS() != 1 || !has_started(generator) || !generator->execute_data ||
        !resume(generator, ZEND_CALL_ARG(execute_data, 1))) {
        php_send(execute_data, return_value);
        return;
    }
    zend_generator *running = zend_generator_get_current(generator);
    if (generator->execute_data) {
        RETURN_COPY_DEREF(&running->value);
    }
}

/* Returns the handler that was there. `disable_classes` may have removed the method. */
static zif_handler replace(const char *name, zif_handler handler)
{
    zend_function *method = zend_hash_str_find_ptr(&zend_ce_generator->function_table, name, strlen(name));
    zif_handler before = method ? method->internal_function.handler : NULL;
    if (method) {
        method->internal_function.handler = handler;
    }
    return before;
}

void pk_start_resuming_generators(void)
{
    php_get_iterator = zend_ce_generator->get_iterator;
    zend_ce_generator->get_iterator = get_iterator;
#define REPLACE(name) php_##name = replace(#name, generator_##name);
    METHODS(REPLACE)
}

void pk_stop_resuming_generators(void)
{
    zend_ce_generator->get_iterator = php_get_iterator;
#define RESTORE(name) replace(#name, php_##name);
    METHODS(RESTORE)
}
