#include "embed/wasi.h"

#include "zend_smart_str.h"

#include "engine/handlers.h"

#include "arginfo/WasmWasi_arginfo.h"

zend_class_entry *pk_wasi_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_wasi *wasi = zend_object_alloc(sizeof(pk_wasi), class_entry);
    zend_object_std_init(&wasi->std, class_entry);
    wasi->std.handlers = &handlers;
    return &wasi->std;
}

static void free_object(zend_object *object)
{
    pk_wasi *wasi = pk_wasi_of(object);
    zend_object_std_dtor(object);
    zend_tmp_string_release(wasi->arguments.text);
    zend_tmp_string_release(wasi->environment.text);
    for (size_t i = 0; i < PK_STANDARD_STREAMS; i++) {
        zval_ptr_dtor(&wasi->streams[i]);
    }
}

void pk_register_wasi(void)
{
    pk_init_handlers(
        &handlers,
        (pk_object_kind){.offset = offsetof(pk_wasi, std), .free = free_object, .allows_new = true});
    pk_wasi_ce = register_class_Packed_Wasm_Wasi();
    pk_wasi_ce->create_object = create_object;
}

static bool is_c_string(const zend_string *text)
{
    return strlen(ZSTR_VAL(text)) == ZSTR_LEN(text);
}

static bool is_variable_name(const zend_string *name)
{
    return name && ZSTR_LEN(name) > 0 && is_c_string(name) && !strchr(ZSTR_VAL(name), '=');
}

/* Returns false after throwing. */
static bool join_strings(uint32_t argument, HashTable *strings, bool has_names, pk_string_list *list)
{
    smart_str text = {0};
    zend_string *name;
    zval *value;
    ZEND_HASH_FOREACH_STR_KEY_VAL (strings, name, value) {
        ZVAL_DEREF(value);
        if (Z_TYPE_P(value) != IS_STRING) {
            zend_argument_type_error(argument, "must hold only strings, %s given",
                                     zend_zval_type_name(value));
        } else if (!is_c_string(Z_STR_P(value))) {
            zend_argument_value_error(argument, "must not hold any null bytes");
        } else if (has_names && !is_variable_name(name)) {
            zend_argument_value_error(argument,
                                      "must have the names of variables as keys, with no \"=\" in them");
        } else {
            smart_str_append_printf(&text, "%s%s", has_names ? ZSTR_VAL(name) : "", has_names ? "=" : "");
            smart_str_appendl(&text, Z_STRVAL_P(value), Z_STRLEN_P(value) + 1);
            continue;
        }
        smart_str_free(&text);
        return false;
    }
    ZEND_HASH_FOREACH_END();
    *list = (pk_string_list){smart_str_extract(&text), zend_hash_num_elements(strings)};
    return true;
}

ZEND_METHOD(Packed_Wasm_Wasi, __construct)
{
    HashTable *arguments = (HashTable *)&zend_empty_array;
    HashTable *environment = (HashTable *)&zend_empty_array;
    zval *streams[PK_STANDARD_STREAMS] = {0};
    ZEND_PARSE_PARAMETERS_START(0, 5)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY_HT(arguments)
        Z_PARAM_ARRAY_HT(environment)
        Z_PARAM_RESOURCE_OR_NULL(streams[0])
        Z_PARAM_RESOURCE_OR_NULL(streams[1])
        Z_PARAM_RESOURCE_OR_NULL(streams[2])
    ZEND_PARSE_PARAMETERS_END();

    pk_wasi *wasi = pk_wasi_of(Z_OBJ_P(ZEND_THIS));
    if (wasi->arguments.text) {
        zend_throw_error(NULL, "A Wasi cannot be constructed twice");
        RETURN_THROWS();
    }
    for (size_t i = 0; i < PK_STANDARD_STREAMS; i++) {
        if (streams[i] &&
            !zend_fetch_resource2_ex(streams[i], "stream", php_file_le_stream(), php_file_le_pstream())) {
            RETURN_THROWS();
        }
    }
    if (!join_strings(1, arguments, false, &wasi->arguments) ||
        !join_strings(2, environment, true, &wasi->environment)) {
        RETURN_THROWS();
    }
    for (size_t i = 0; i < PK_STANDARD_STREAMS; i++) {
        if (streams[i]) {
            ZVAL_COPY(&wasi->streams[i], streams[i]);
        }
    }
}
