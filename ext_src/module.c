#include "engine/globals.h"

#include "ext/standard/info.h"

#include "../php_packed.h"
#include "accelerate/absorbed.h"
#include "accelerate/accelerate.h"
#include "accelerate/unpack.h"
#include "arrow/arrow.h"
#include "core/pack_format.h"
#include "embed/embed.h"
#include "embed/module_cache.h"
#include "engine/endian.h"
#include "engine/errors.h"
#include "engine/uint64.h"
#include "engine/unsigned_step.h"
#include "engine/unsigned_update.h"
#include "export/export.h"
#include "ipc/codecs.h"
#include "layouts/layout.h"
#include "layouts/schema.h"
#include "layouts/target.h"
#include "library/handle.h"
#include "library/library.h"
#include "library/library_classes.h"
#include "library/library_methods.h"
#include "memory/bus_error.h"
#include "memory/mapped_storage.h"
#include "memory/signal_mask.h"
#include "numpy/npy.h"
#include "numpy/npz.h"
#include "objects/classes.h"
#include "streams/reader.h"
#include "streams/writer.h"
#include "tables/column.h"
#include "tables/hash_index.h"
#include "tables/int_map.h"
#include "tables/string_array.h"
#include "views/element.h"
#include "views/runs.h"
#include "compile/state/binding.h"
#include "compile/state/cache.h"
#include "compile/compile.h"

ZEND_DECLARE_MODULE_GLOBALS(packed)

PHP_INI_BEGIN()
    STD_PHP_INI_BOOLEAN("packed.accelerate", "1", PHP_INI_SYSTEM, OnUpdateBool, accelerate,
                        zend_packed_globals, packed_globals)
    STD_PHP_INI_ENTRY("packed.compile", "marked", PHP_INI_SYSTEM, OnUpdateString, compile,
                      zend_packed_globals, packed_globals)
    STD_PHP_INI_ENTRY("packed.compile_paths", "", PHP_INI_SYSTEM, OnUpdateString, compile_paths,
                      zend_packed_globals, packed_globals)
    STD_PHP_INI_BOOLEAN("packed.perf_map", "0", PHP_INI_SYSTEM, OnUpdateBool, perf_map, zend_packed_globals,
                        packed_globals)
    STD_PHP_INI_ENTRY("packed.native", "cli", PHP_INI_SYSTEM, OnUpdateString, native, zend_packed_globals,
                      packed_globals)
PHP_INI_END()

/* In the order in which they see a file. */
static const pk_syntax_pass *const syntax_passes[PK_MAX_SYNTAX_PASSES] = {&pk_compiler_pass,
                                                                          &pk_accelerator_pass};

static PHP_GINIT_FUNCTION(packed)
{
#if defined(ZTS) && defined(COMPILE_DL_PACKED)
    ZEND_TSRMLS_CACHE_UPDATE();
#endif
    memset(packed_globals, 0, sizeof(*packed_globals));
}

static PHP_GSHUTDOWN_FUNCTION(packed)
{
    pk_routine_cache_free(packed_globals->routines);
    pefree(packed_globals->workspace, true);
    pk_schema_cache_free(packed_globals->schemas);
    pk_mapping_cache_free(packed_globals->mappings);
    pk_module_cache_free(packed_globals->modules);
}

static PHP_MINIT_FUNCTION(packed)
{
    REGISTER_INI_ENTRIES();
    pk_pack_has_modifiers = PHP_VERSION_ID >= 80600;
    pk_activate_kernels();
    pk_init_edge_stand_in();
    pk_init_update_stand_in();
    pk_register_errors();
    pk_register_endian();
    pk_register_uint64();
    pk_register_typed_arrays();
    pk_register_buffer();
    pk_register_target();
    pk_register_schema();
    pk_register_layout();
    pk_register_struct();
    pk_register_struct_arrays();
    pk_register_reader();
    pk_register_writer();
    pk_register_string_array();
    pk_register_hash_index();
    pk_register_int_map();
    pk_register_column();
    pk_register_arrow();
    pk_register_npy();
    pk_register_npz();
    pk_register_handle();
    pk_register_library();
    pk_register_compile();
    pk_register_wasm();
    pk_register_export(type);
    pk_watch_signal_mask();
    pk_watch_stream_warnings(type);
    pk_syntax_start(syntax_passes, type);
    return SUCCESS;
}

static PHP_MSHUTDOWN_FUNCTION(packed)
{
    pk_syntax_stop();
    pk_stop_watching_signal_mask();
    pk_stop_catching_bus_errors();
    UNREGISTER_INI_ENTRIES();
    return SUCCESS;
}

static PHP_RINIT_FUNCTION(packed)
{
    zend_hash_init(&PACKED_G(streams_being_read), 0, NULL, NULL, false);
    zend_hash_init(&PACKED_G(saved_views), 0, NULL, ZVAL_PTR_DTOR, false);
    pk_absorbed_begin_request();
    pk_templates_begin_request();
    pk_bindings_begin_request();
    return SUCCESS;
}

static PHP_RSHUTDOWN_FUNCTION(packed)
{
    pk_templates_end_request();
    pk_element_end_request();
    return SUCCESS;
}

/* Unlike RSHUTDOWN, this runs after any fatal error and after the last PHP code. It must run none itself. */
static ZEND_MODULE_POST_ZEND_DEACTIVATE_D(packed)
{
    PACKED_G(orphaned_reference) = NULL;
    zend_hash_destroy(&PACKED_G(streams_being_read));
    zend_hash_destroy(&PACKED_G(saved_views));
    pk_bindings_end_request();
    pk_templates_forget();
    pk_forget_bus_errors();
    pk_unmap_leftovers();
    pk_release_leftover_scopes();
    pk_free_library_methods();
    pk_forget_library_classes();
    pk_wasm_end_request();
    return SUCCESS;
}

static PHP_MINFO_FUNCTION(packed)
{
    php_info_print_table_start();
    php_info_print_table_row(2, "packed support", "enabled");
    php_info_print_table_row(2, "Version", PHP_PACKED_VERSION);
    php_info_print_table_row(2, "Accelerator", pk_accelerator_status());
    php_info_print_table_row(2, "Compiler", pk_compiler_status());
    php_info_print_table_row(2, "CPU level", pk_active_kernels->level);
    php_info_print_table_row(2, "C libraries", pk_library_refusal() ? pk_library_refusal() : "available");
    php_info_print_table_row(2, "WebAssembly", pk_wasm_refusal() ? pk_wasm_refusal() : "available");
    php_info_print_table_row(2, "LZ4 in Arrow files", pk_codec_refusal(PK_LZ4) ? "unavailable" : "available");
    php_info_print_table_row(2, "zstd in Arrow files",
                             pk_codec_refusal(PK_ZSTD) ? "unavailable" : "available");
    php_info_print_table_end();
    DISPLAY_INI_ENTRIES();
}

// clang-format off
static const zend_module_dep dependencies[] = {
    ZEND_MOD_REQUIRED("json")
    ZEND_MOD_REQUIRED("random")
    ZEND_MOD_REQUIRED("spl")
    ZEND_MOD_REQUIRED("standard")
    /* It has to start first, so that our hooks wrap its own: see memory/signal_mask.h. */
    ZEND_MOD_OPTIONAL("pcntl")
    ZEND_MOD_END
};
// clang-format on

zend_module_entry packed_module_entry = {
    STANDARD_MODULE_HEADER_EX,
    NULL,
    dependencies,
    "packed",
    pk_status_functions,
    PHP_MINIT(packed),
    PHP_MSHUTDOWN(packed),
    PHP_RINIT(packed),
    PHP_RSHUTDOWN(packed),
    PHP_MINFO(packed),
    PHP_PACKED_VERSION,
    PHP_MODULE_GLOBALS(packed),
    PHP_GINIT(packed),
    PHP_GSHUTDOWN(packed),
    ZEND_MODULE_POST_ZEND_DEACTIVATE_N(packed),
    STANDARD_MODULE_PROPERTIES_EX,
};

#ifdef COMPILE_DL_PACKED
#ifdef ZTS
ZEND_TSRMLS_CACHE_DEFINE()
#endif
ZEND_GET_MODULE(packed)
#endif
