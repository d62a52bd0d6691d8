PHP_ARG_ENABLE([packed],
  [whether to enable packed],
  [AS_HELP_STRING([--enable-packed], [Enable packed: typed arrays, struct views and a fast unpack()])],
  [yes])

PHP_ARG_WITH([packed-libffi],
  [whether packed may call C libraries],
  [AS_HELP_STRING([--without-packed-libffi], [packed: Build without libffi, and so without Library])],
  [yes],
  [no])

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
    ext_src/cdecl/numpy_type.c
    ext_src/cdecl/parse_attributes.c
    ext_src/cdecl/parse_declarator.c
    ext_src/cdecl/parse_enum.c
    ext_src/cdecl/parse_expression.c
    ext_src/cdecl/parse_packing.c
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
    ext_src/cdecl/prototype.c
    ext_src/cdecl/schema.c
    ext_src/cdecl/schema_lookup.c
    ext_src/cdecl/schema_names.c
    ext_src/cdecl/source_text.c
    ext_src/cdecl/tokens.c
    ext_src/classes/atomics.c
    ext_src/classes/buffer.c
    ext_src/classes/buffer_files.c
    ext_src/classes/bulk.c
    ext_src/classes/bulk_arithmetic.c
    ext_src/classes/bulk_columns.c
    ext_src/classes/bulk_move.c
    ext_src/classes/bulk_order.c
    ext_src/classes/bulk_reduce.c
    ext_src/classes/bus_error.c
    ext_src/classes/bytes.c
    ext_src/classes/compare.c
    ext_src/classes/decode.c
    ext_src/classes/element.c
    ext_src/classes/encode.c
    ext_src/classes/encode_record.c
    ext_src/classes/endian.c
    ext_src/classes/errors.c
    ext_src/classes/field.c
    ext_src/classes/field_path.c
    ext_src/classes/file_path.c
    ext_src/classes/handle.c
    ext_src/classes/iterator.c
    ext_src/classes/layout.c
    ext_src/classes/layout_methods.c
    ext_src/classes/library.c
    ext_src/classes/library_call.c
    ext_src/classes/library_methods.c
    ext_src/classes/lists.c
    ext_src/classes/mapped_storage.c
    ext_src/classes/mapping_cache.c
    ext_src/classes/member.c
    ext_src/classes/npy.c
    ext_src/classes/npy_save.c
    ext_src/classes/number.c
    ext_src/classes/place.c
    ext_src/classes/pointer_argument.c
    ext_src/classes/reader.c
    ext_src/classes/reader_numbers.c
    ext_src/classes/reader_position.c
    ext_src/classes/reader_runs.c
    ext_src/classes/schema.c
    ext_src/classes/schema_cache.c
    ext_src/classes/scope.c
    ext_src/classes/sequence.c
    ext_src/classes/serialization.c
    ext_src/classes/source.c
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
    ext_src/classes/writer.c
    ext_src/classes/writer_numbers.c
    ext_src/classes/writer_runs.c
    ext_src/core/bit_field.c
    ext_src/core/copy.c
    ext_src/core/file_posix.c
    ext_src/core/file_windows.c
    ext_src/core/nearest.c
    ext_src/core/npy_header.c
    ext_src/core/pack_format.c
    ext_src/core/python_literal.c
    ext_src/core/varint.c
    ext_src/kernels/arithmetic.c
    ext_src/kernels/cpu.c
    ext_src/kernels/level_avx2.c
    ext_src/kernels/level_avx512.c
    ext_src/kernels/level_baseline.c
    ext_src/kernels/move.c
    ext_src/kernels/order.c
    ext_src/kernels/radix_sort.c
    ext_src/kernels/reduce.c
    ext_src/kernels/run.c
    ext_src/kernels/sort.c
    ext_src/kernels/total.c
    ext_src/module.c
    ext_src/native/call.c
    ext_src/native/registers.c
    ext_src/native/stubs.c
  ])"

  dnl The kernels rely on the vectoriser, and fused multiply-adds would make CPUs disagree.
  packed_cflags="-std=gnu11 -fvisibility=hidden -ftree-vectorize -ffp-contract=off -DZEND_ENABLE_STATIC_TSRMLS_CACHE=1"

  if test "$PHP_PACKED_LIBFFI" != "no"; then
    PKG_CHECK_MODULES([PACKED_LIBFFI], [libffi >= 3.3], [
      packed_cflags="$packed_cflags -DPK_HAVE_LIBFFI=1"
      PHP_EVAL_INCLINE([$PACKED_LIBFFI_CFLAGS])
      PHP_EVAL_LIBLINE([$PACKED_LIBFFI_LIBS], [PACKED_SHARED_LIBADD])
    ], [AC_MSG_WARN([pkg-config finds no libffi, so Packed Library will be unavailable])])
  fi
  PHP_SUBST([PACKED_SHARED_LIBADD])

  PHP_NEW_EXTENSION([packed], [$packed_sources], [$ext_shared], [], [$packed_cflags])
  PHP_ADD_EXTENSION_DEP([packed], [json])
  PHP_ADD_EXTENSION_DEP([packed], [spl])
  PHP_ADD_INCLUDE([$ext_srcdir/ext_src])
  PHP_ADD_BUILD_DIR([$ext_builddir/ext_src])
  for packed_folder in accelerate cdecl classes core kernels native; do
    PHP_ADD_BUILD_DIR([$ext_builddir/ext_src/$packed_folder])
  done
fi
