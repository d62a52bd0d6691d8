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
    ext_src/accelerate/binding.c
    ext_src/accelerate/explain.c
    ext_src/accelerate/guards.c
    ext_src/accelerate/handlers.c
    ext_src/accelerate/input.c
    ext_src/accelerate/pack.c
    ext_src/accelerate/rewrite_ord.c
    ext_src/accelerate/rewrite_unpack.c
    ext_src/accelerate/site.c
    ext_src/accelerate/stock.c
    ext_src/accelerate/targets.c
    ext_src/accelerate/template.c
    ext_src/accelerate/unpack.c
    ext_src/accelerate/values.c
    ext_src/accelerate/walk.c
    ext_src/bulk/arithmetic.c
    ext_src/bulk/atomics.c
    ext_src/bulk/bulk.c
    ext_src/bulk/columns.c
    ext_src/bulk/move.c
    ext_src/bulk/order.c
    ext_src/bulk/reduce.c
    ext_src/cdecl/builder.c
    ext_src/cdecl/builtins.c
    ext_src/cdecl/constant.c
    ext_src/cdecl/context.c
    ext_src/cdecl/declared.c
    ext_src/cdecl/descriptor_read.c
    ext_src/cdecl/descriptor_write.c
    ext_src/cdecl/diagnostic.c
    ext_src/cdecl/flaw.c
    ext_src/cdecl/layout.c
    ext_src/cdecl/literal.c
    ext_src/cdecl/map.c
    ext_src/cdecl/numpy_type.c
    ext_src/cdecl/parse/attributes.c
    ext_src/cdecl/parse/declarator.c
    ext_src/cdecl/parse/enum.c
    ext_src/cdecl/parse/expression.c
    ext_src/cdecl/parse/packing.c
    ext_src/cdecl/parse/parameters.c
    ext_src/cdecl/parse/parser.c
    ext_src/cdecl/parse/record.c
    ext_src/cdecl/parse/recovery.c
    ext_src/cdecl/parse/specifiers.c
    ext_src/cdecl/parse/tag.c
    ext_src/cdecl/parse/tokens.c
    ext_src/cdecl/parse/type_name.c
    ext_src/cdecl/placement.c
    ext_src/cdecl/preprocess/condition.c
    ext_src/cdecl/preprocess/directives.c
    ext_src/cdecl/preprocess/expand.c
    ext_src/cdecl/preprocess/lexer_generated.c
    ext_src/cdecl/preprocess/macros.c
    ext_src/cdecl/preprocess/pragma.c
    ext_src/cdecl/preprocess/predefined.c
    ext_src/cdecl/preprocess/preprocessor.c
    ext_src/cdecl/preprocess/runs.c
    ext_src/cdecl/preprocess/source_text.c
    ext_src/cdecl/preprocess/substitute.c
    ext_src/cdecl/prototype.c
    ext_src/cdecl/schema.c
    ext_src/cdecl/schema_lookup.c
    ext_src/cdecl/schema_names.c
    ext_src/core/arena.c
    ext_src/core/bit_field.c
    ext_src/core/copy.c
    ext_src/core/ctype.c
    ext_src/core/file_posix.c
    ext_src/core/file_windows.c
    ext_src/core/nearest.c
    ext_src/core/npy_header.c
    ext_src/core/pack_format.c
    ext_src/core/python_literal.c
    ext_src/core/varint.c
    ext_src/engine/allocate.c
    ext_src/engine/endian.c
    ext_src/engine/errors.c
    ext_src/engine/functions.c
    ext_src/engine/handlers.c
    ext_src/engine/lists.c
    ext_src/engine/number.c
    ext_src/engine/place.c
    ext_src/engine/unsigned_step.c
    ext_src/engine/write_fetch.c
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
    ext_src/layouts/field_path.c
    ext_src/layouts/layout.c
    ext_src/layouts/member.c
    ext_src/layouts/schema.c
    ext_src/layouts/schema_cache.c
    ext_src/layouts/scope.c
    ext_src/library/handle.c
    ext_src/library/library.c
    ext_src/library/library_call.c
    ext_src/library/library_methods.c
    ext_src/library/pointer_argument.c
    ext_src/memory/bus_error.c
    ext_src/memory/file_path.c
    ext_src/memory/mapped_storage.c
    ext_src/memory/mapping_cache.c
    ext_src/memory/signal_mask.c
    ext_src/memory/storage.c
    ext_src/module.c
    ext_src/native/call.c
    ext_src/native/registers.c
    ext_src/native/stubs.c
    ext_src/numpy/npy.c
    ext_src/numpy/npy_save.c
    ext_src/objects/buffer.c
    ext_src/objects/buffer_files.c
    ext_src/objects/iterator.c
    ext_src/objects/layout_methods.c
    ext_src/objects/property_table.c
    ext_src/objects/sequence.c
    ext_src/objects/serialization.c
    ext_src/objects/struct.c
    ext_src/objects/struct_array.c
    ext_src/objects/struct_handlers.c
    ext_src/objects/typed_array.c
    ext_src/objects/typed_array_methods.c
    ext_src/objects/typed_handlers.c
    ext_src/objects/view_handlers.c
    ext_src/objects/view_methods.c
    ext_src/streams/reader.c
    ext_src/streams/reader_numbers.c
    ext_src/streams/reader_position.c
    ext_src/streams/reader_runs.c
    ext_src/streams/reader_until.c
    ext_src/streams/source.c
    ext_src/streams/writer.c
    ext_src/streams/writer_numbers.c
    ext_src/streams/writer_runs.c
    ext_src/syntax/ast.c
    ext_src/syntax/hook.c
    ext_src/syntax/names.c
    ext_src/syntax/prefilter.c
    ext_src/views/bytes.c
    ext_src/views/compare.c
    ext_src/views/decode.c
    ext_src/views/destructuring.c
    ext_src/views/element.c
    ext_src/views/encode.c
    ext_src/views/encode_record.c
    ext_src/views/factory.c
    ext_src/views/field.c
    ext_src/views/runs.c
    ext_src/views/view.c
  ])"

  dnl The kernels rely on the vectoriser, and fused multiply-adds would make CPUs disagree.
  packed_cflags="-std=gnu11 -fvisibility=hidden -ftree-vectorize -ffp-contract=off -DZEND_ENABLE_STATIC_TSRMLS_CACHE=1"

  dnl It came in patch releases, so the version does not tell.
  packed_saved_cppflags=$CPPFLAGS
  CPPFLAGS="$CPPFLAGS -D_GNU_SOURCE $INCLUDES"
  AC_CHECK_DECL([femalloc], [packed_cflags="$packed_cflags -DPK_HAVE_FALLIBLE_ALLOCATION=1"], [], [#include "php.h"])
  CPPFLAGS=$packed_saved_cppflags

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
  for packed_source in $packed_sources; do
    PHP_ADD_BUILD_DIR([$ext_builddir/${packed_source%/*}])
  done
fi
