/*
 * Usage: driver NAME SPECTEST.wasm <COMMANDS
 * Runs the lines that commands.php made of one conformance script. It describes each failure on standard
 * error, and prints four counts: assertions passed, other commands passed, failures, and text left out.
 */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"
#include "wasm/code.h"

#define MOST_INSTANCES 1024
#define LINE_SIZE 16384

#define TRAP_NAME(name, kind, cause) #name,
static const char *const trap_names[] = {"no trap", PK_WASM_TRAPS(TRAP_NAME)};

static const char *script;
static const char *line_number;
/* NULL where the module has failed. */
static pk_wasm_instance *instances[MOST_INSTANCES];

/* What an action gave. */
typedef struct outcome {
    pk_wasm_trap trap;
    uint32_t count;
    pk_wasm_type types[PK_WASM_MAX_VALUES];
    uint64_t values[PK_WASM_MAX_VALUES];
} outcome;

__attribute__((format(printf, 1, 2))) static bool fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s.wast:%s: ", script, line_number);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

static bool is(const char *word, const char *expected)
{
    return strcmp(word, expected) == 0;
}

static char *next_word(void)
{
    char *word = strtok(NULL, " \n");
    require(word != NULL, "a command ends early");
    return word;
}

static uint64_t number_of(const char *word)
{
    char *end = NULL;
    uint64_t number = strtoull(word, &end, 10);
    require(*end == '\0', "a command has a bad number");
    return number;
}

static pk_wasm_instance **next_instance(void)
{
    uint64_t number = number_of(next_word());
    require(number < MOST_INSTANCES, "too many instances");
    return &instances[number];
}

/* Decodes it in place, with a NUL after it for messages. */
static pk_wasm_name next_name(void)
{
    char *word = next_word();
    size_t length = strlen(word) / 2;
    for (size_t i = 0; i < length; i++) {
        char digits[] = {word[2 * i + 1], word[2 * i + 2], '\0'};
        word[i] = (char)strtoul(digits, NULL, 16);
    }
    word[length] = '\0';
    return (pk_wasm_name){word, (uint32_t)length};
}

/* The scripts have an externref 0, which is not null. */
static uint64_t value_of(pk_wasm_type type, const char *word)
{
    return is(word, "null") ? 0 : number_of(word) + (type == PK_WASM_EXTERNREF);
}

/* All 64 bits count, as a narrow value must have zeros above. */
static bool value_matches(pk_wasm_type type, uint64_t value, const char *expected)
{
    uint64_t sign = type == PK_WASM_F32 ? UINT64_C(1) << 31 : UINT64_C(1) << 63;
    uint64_t quiet_nan = type == PK_WASM_F32 ? 0x7fc00000 : UINT64_C(0x7ff8000000000000);
    uint64_t magnitude = value & ~sign;
    if (is(expected, "nan:canonical")) {
        return magnitude == quiet_nan;
    }
    if (is(expected, "nan:arithmetic")) {
        return magnitude >= quiet_nan && magnitude < sign;
    }
    return value == value_of(type, expected);
}

static bool check_trap(const pk_wasm_instance *instance, pk_wasm_trap trap, const char *expected)
{
    if (trap == PK_WASM_TRAP_NOT_COMPILED && instance->failure != NULL) {
        return fail("function %" PRIu32 " was not compiled: %s", instance->failed_function,
                    instance->failure);
    }
    if ((size_t)trap >= sizeof(trap_names) / sizeof(trap_names[0])) {
        return fail("expected %s, got the unknown trap %u", expected, (unsigned)trap);
    }
    return is(trap_names[trap], expected) || fail("expected %s, got %s", expected, trap_names[trap]);
}

static outcome invoke(pk_wasm_instance *instance, uint32_t function, uint64_t argument_count)
{
    const pk_wasm_signature *signature = instance->module->functions[function].signature;
    require(argument_count == signature->parameter_count, "a call has the wrong number of arguments");
    for (uint32_t i = 0; i < argument_count; i++) {
        pk_wasm_type type = signature->parameters[i];
        require(is(next_word(), pk_wasm_type_name(type)), "an argument has the wrong type");
        instance->values[i] = value_of(type, next_word());
    }
    outcome result = {.trap = pk_wasm_call(instance, function), .count = signature->result_count};
    for (uint32_t i = 0; i < result.count; i++) {
        result.types[i] = signature->results[i];
        result.values[i] = instance->values[i];
    }
    return result;
}

static bool check_results(const char *name, const outcome *result)
{
    if (number_of(next_word()) != result->count) {
        return fail("%s: got %" PRIu32 " results", name, result->count);
    }
    for (uint32_t i = 0; i < result->count; i++) {
        const char *type = next_word();
        const char *expected = next_word();
        const char *actual_type = pk_wasm_type_name(result->types[i]);
        if (!is(type, actual_type) || !value_matches(result->types[i], result->values[i], expected)) {
            return fail("%s: result %" PRIu32 " should be %s %s, and is %s %" PRIu64 " (0x%" PRIx64 ")", name,
                        i, type, expected, actual_type, result->values[i], result->values[i]);
        }
    }
    return true;
}

static bool run_action(const char *command)
{
    pk_wasm_instance *instance = *next_instance();
    pk_wasm_name name = next_name();
    uint64_t argument_count = number_of(next_word());
    if (instance == NULL) {
        return false; /* The module's own failure has been described. */
    }
    const pk_wasm_item *export = pk_wasm_find_export(instance->module, name.bytes, name.length);
    if (export == NULL) {
        return fail("there is no export %s", name.bytes);
    }
    outcome result;
    if (export->kind == PK_WASM_GLOBAL) {
        pk_wasm_external global = pk_wasm_exported(instance, export);
        result = (outcome){.count = 1, .types = {global.global->type}, .values = {*global.cell}};
    } else {
        result = invoke(instance, export->index, argument_count);
    }
    if (is(command, "trap")) {
        return check_trap(instance, result.trap, next_word());
    }
    return check_trap(instance, result.trap, trap_names[PK_WASM_NO_TRAP]) &&
           (is(command, "action") || check_results(name.bytes, &result));
}

static guest *load_valid(const char *path)
{
    pk_wasm_fault fault = {0};
    guest *loaded = load_guest(path, &fault);
    if (loaded == NULL) {
        fail("%s was refused: %s", path, fault.message);
    }
    return loaded;
}

/* Returns NULL unless the start ends as expected. */
static pk_wasm_instance *instantiate(const char *path, const char *expected_trap)
{
    guest *loaded = load_valid(path);
    if (loaded == NULL) {
        return NULL;
    }
    pk_wasm_instance *instance = link_guest(loaded);
    if (instance == NULL) {
        fail("%s could not be linked", path);
        return NULL;
    }
    return check_trap(instance, pk_wasm_instance_start(instance), expected_trap) ? instance : NULL;
}

/* After the script, so that its calls still go through the stubs. Many functions are never called. */
static bool compile_the_rest(pk_wasm_instance *instance)
{
    pk_wasm_module *module = instance->module;
    for (uint32_t i = module->imported[PK_WASM_FUNCTION]; i < module->counts[PK_WASM_FUNCTION]; i++) {
        const char *failure = pk_wasm_compile(module, i, instance->stack_floor);
        if (failure != NULL) {
            return fail("function %" PRIu32 " was not compiled: %s", i, failure);
        }
    }
    return true;
}

static bool run_command(const char *command)
{
    if (is(command, "action") || is(command, "return") || is(command, "trap")) {
        return run_action(command);
    }
    if (is(command, "register")) {
        pk_wasm_instance *instance = *next_instance();
        register_guest(instance, next_name());
        return instance != NULL;
    }
    const char *path = next_word();
    if (is(command, "module")) {
        pk_wasm_instance **instance = next_instance();
        *instance = instantiate(path, trap_names[PK_WASM_NO_TRAP]);
        return *instance != NULL;
    }
    if (is(command, "uninstantiable")) {
        return instantiate(path, next_word()) != NULL;
    }
    if (is(command, "unlinkable")) {
        guest *loaded = load_valid(path);
        return loaded != NULL && (link_guest(loaded) == NULL || fail("%s was linked", path));
    }
    require(is(command, "refused"), "unknown command");
    pk_wasm_fault fault = {0};
    if (load_guest(path, &fault) != NULL) {
        return fail("%s was accepted despite: %s", path, next_name().bytes);
    }
    return fault.message[0] != '\0' || fail("%s was refused without a message", path);
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: driver NAME SPECTEST.wasm <COMMANDS");
    script = argv[1];
    line_number = "0";
    instances[0] = instantiate(argv[2], trap_names[PK_WASM_NO_TRAP]);
    require(instances[0] != NULL, "cannot instantiate spectest");
    register_guest(instances[0], (pk_wasm_name){"spectest", sizeof("spectest") - 1});

    unsigned assertions = 0;
    unsigned others = 0;
    unsigned failures = 0;
    unsigned texts = 0;
    static char line[LINE_SIZE];
    while (fgets(line, sizeof(line), stdin) != NULL) {
        require(strchr(line, '\n') != NULL, "a command is too long");
        line_number = strtok(line, " ");
        const char *command = next_word();
        if (is(command, "text")) {
            texts++;
        } else if (!run_command(command)) {
            failures++;
        } else if (is(command, "module") || is(command, "register") || is(command, "action")) {
            others++;
        } else {
            assertions++;
        }
    }
    line_number = "end";
    for (size_t i = 0; i < MOST_INSTANCES; i++) {
        failures += instances[i] != NULL && !compile_the_rest(instances[i]);
    }
    free_guests();
    printf("%u %u %u %u\n", assertions, others, failures, texts);
    return failures > 0;
}
