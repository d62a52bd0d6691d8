PHP_ARG_ENABLE([packed],
  [whether to enable packed],
  [AS_HELP_STRING([--enable-packed], [Enable packed: typed arrays, struct views and a fast unpack()])],
  [yes])

if test "$PHP_PACKED" != "no"; then
  packed_sources="m4_normalize([
    ext_src/accelerate/accelerate.c
    ext_src/accelerate/ast.c
    ext_src/accelerate/binding.c
    ext_src/accelerate/explain.c
    ext_src/accelerate/guards.c
    ext_src/accelerate/handlers.c
    ext_src/accelerate/input.c
    ext_src/accelerate/names.c
    ext_src/accelerate/pack.c
    ext_src/accelerate/prefilter.c
    ext_src/accelerate/rewrite_ord.c
    ext_src/accelerate/rewrite_unpack.c
    ext_src/accelerate/site.c
    ext_src/accelerate/stock.c
    ext_src/accelerate/targets.c
    ext_src/accelerate/template.c
    ext_src/accelerate/unpack.c
    ext_src/accelerate/values.c
    ext_src/accelerate/walk.c
    ext_src/cdecl/arena.c
    ext_src/cdecl/builder.c
    ext_src/cdecl/builtins.c
    ext_src/cdecl/constant.c
    ext_src/cdecl/context.c
    ext_src/cdecl/ctype.c
    ext_src/cdecl/declared.c
    ext_src/cdecl/descriptor_read.c
    ext_src/cdecl/descriptor_write.c
    ext_src/cdecl/diagnostic.c
    ext_src/cdecl/flaw.c
    ext_src/cdecl/layout.c
    ext_src/cdecl/lexer_generated.c
    ext_src/cdecl/literal.c
    ext_src/cdecl/map.c
    ext_src/cdecl/parse_attributes.c
    ext_src/cdecl/parse_declarator.c
    ext_src/cdecl/parse_enum.c
    ext_src/cdecl/parse_expression.c
    ext_src/cdecl/parse_parameters.c
    ext_src/cdecl/parse_record.c
    ext_src/cdecl/parse_recovery.c
    ext_src/cdecl/parse_specifiers.c
    ext_src/cdecl/parse_tag.c
    ext_src/cdecl/parse_type_name.c
    ext_src/cdecl/parser.c
    ext_src/cdecl/placement.c
    ext_src/cdecl/pp_condition.c
    ext_src/cdecl/pp_directives.c
    ext_src/cdecl/pp_expand.c
    ext_src/cdecl/pp_macros.c
    ext_src/cdecl/pp_pragma.c
    ext_src/cdecl/pp_predefined.c
    ext_src/cdecl/pp_runs.c
    ext_src/cdecl/pp_substitute.c
    ext_src/cdecl/preprocessor.c
    ext_src/cdecl/schema.c
    ext_src/cdecl/schema_lookup.c
    ext_src/cdecl/schema_names.c
    ext_src/cdecl/source_text.c
    ext_src/cdecl/tokens.c
    ext_src/classes/buffer.c
    ext_src/classes/bytes.c
    ext_src/classes/compare.c
    ext_src/classes/decode.c
    ext_src/classes/element.c
    ext_src/classes/encode.c
    ext_src/classes/encode_record.c
    ext_src/classes/endian.c
    ext_src/classes/errors.c
    ext_src/classes/field.c
    ext_src/classes/iterator.c
    ext_src/classes/layout.c
    ext_src/classes/layout_methods.c
    ext_src/classes/lists.c
    ext_src/classes/member.c
    ext_src/classes/number.c
    ext_src/classes/path.c
    ext_src/classes/place.c
    ext_src/classes/schema.c
    ext_src/classes/schema_cache.c
    ext_src/classes/scope.c
    ext_src/classes/sequence.c
    ext_src/classes/serialization.c
    ext_src/classes/storage.c
    ext_src/classes/struct.c
    ext_src/classes/struct_array.c
    ext_src/classes/struct_handlers.c
    ext_src/classes/typed_array.c
    ext_src/classes/typed_array_methods.c
    ext_src/classes/typed_handlers.c
    ext_src/classes/view.c
    ext_src/classes/view_methods.c
    ext_src/classes/write_fetch.c
    ext_src/core/bit_field.c
    ext_src/core/copy.c
    ext_src/core/nearest.c
    ext_src/core/pack_format.c
    ext_src/module.c
  ])"

  packed_cflags="-std=gnu11 -fvisibility=hidden -DZEND_ENABLE_STATIC_TSRMLS_CACHE=1"

  PHP_NEW_EXTENSION([packed], [$packed_sources], [$ext_shared], [], [$packed_cflags])
  PHP_ADD_EXTENSION_DEP([packed], [json])
  PHP_ADD_EXTENSION_DEP([packed], [spl])
  PHP_ADD_INCLUDE([$ext_srcdir/ext_src])
  PHP_ADD_BUILD_DIR([$ext_builddir/ext_src])
  for packed_folder in accelerate cdecl classes core; do
    PHP_ADD_BUILD_DIR([$ext_builddir/ext_src/$packed_folder])
  done
fi
