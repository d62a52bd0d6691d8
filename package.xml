<?xml version="1.0" encoding="UTF-8"?>
<!-- scripts/generate writes the list of files. -->
<package version="2.0" xmlns="http://pear.php.net/dtd/package-2.0" xmlns:tasks="http://pear.php.net/dtd/tasks-1.0">
 <name>packed</name>
 <channel>pecl.php.net</channel>
 <summary>Typed arrays, C struct views and a faster unpack()</summary>
 <description>Packed C arrays, zero-copy struct views from C declarations, and a faster unpack() for unchanged code.</description>
 <lead>
  <name>The packed authors</name>
  <user>packed</user>
  <email/>
  <active>yes</active>
 </lead>
 <date>2026-12-25</date>
 <version>
  <release>0.1.0</release>
  <api>0.1.0</api>
 </version>
 <stability>
  <release>beta</release>
  <api>stable</api>
 </stability>
 <license filesource="LICENSE">MIT</license>
 <notes>See README.md.</notes>
 <contents>
  <dir name="/">
   <file name="bin/packed" role="script">
    <tasks:replace from="@php_dir@" to="php_dir" type="pear-config"/>
   </file>
   <file name="config.m4" role="src"/>
   <file name="config.w32" role="src"/>
   <file name="ext_src/accelerate/accelerate.c" role="src"/>
   <file name="ext_src/accelerate/accelerate.h" role="src"/>
   <file name="ext_src/accelerate/ast.c" role="src"/>
   <file name="ext_src/accelerate/ast.h" role="src"/>
   <file name="ext_src/accelerate/binding.c" role="src"/>
   <file name="ext_src/accelerate/binding.h" role="src"/>
   <file name="ext_src/accelerate/explain.c" role="src"/>
   <file name="ext_src/accelerate/explain.h" role="src"/>
   <file name="ext_src/accelerate/guards.c" role="src"/>
   <file name="ext_src/accelerate/guards.h" role="src"/>
   <file name="ext_src/accelerate/handlers.c" role="src"/>
   <file name="ext_src/accelerate/handlers.h" role="src"/>
   <file name="ext_src/accelerate/input.c" role="src"/>
   <file name="ext_src/accelerate/input.h" role="src"/>
   <file name="ext_src/accelerate/names.c" role="src"/>
   <file name="ext_src/accelerate/names.h" role="src"/>
   <file name="ext_src/accelerate/pack.c" role="src"/>
   <file name="ext_src/accelerate/pack.h" role="src"/>
   <file name="ext_src/accelerate/prefilter.c" role="src"/>
   <file name="ext_src/accelerate/prefilter.h" role="src"/>
   <file name="ext_src/accelerate/rewrite.h" role="src"/>
   <file name="ext_src/accelerate/rewrite_ord.c" role="src"/>
   <file name="ext_src/accelerate/rewrite_unpack.c" role="src"/>
   <file name="ext_src/accelerate/site.c" role="src"/>
   <file name="ext_src/accelerate/site.h" role="src"/>
   <file name="ext_src/accelerate/stock.c" role="src"/>
   <file name="ext_src/accelerate/stock.h" role="src"/>
   <file name="ext_src/accelerate/targets.c" role="src"/>
   <file name="ext_src/accelerate/targets.h" role="src"/>
   <file name="ext_src/accelerate/template.c" role="src"/>
   <file name="ext_src/accelerate/template.h" role="src"/>
   <file name="ext_src/accelerate/unpack.c" role="src"/>
   <file name="ext_src/accelerate/unpack.h" role="src"/>
   <file name="ext_src/accelerate/values.c" role="src"/>
   <file name="ext_src/accelerate/values.h" role="src"/>
   <file name="ext_src/accelerate/walk.c" role="src"/>
   <file name="ext_src/accelerate/walk.h" role="src"/>
   <file name="ext_src/cdecl/arena.c" role="src"/>
   <file name="ext_src/cdecl/arena.h" role="src"/>
   <file name="ext_src/cdecl/builder.c" role="src"/>
   <file name="ext_src/cdecl/builder.h" role="src"/>
   <file name="ext_src/cdecl/builtins.c" role="src"/>
   <file name="ext_src/cdecl/builtins.h" role="src"/>
   <file name="ext_src/cdecl/constant.c" role="src"/>
   <file name="ext_src/cdecl/constant.h" role="src"/>
   <file name="ext_src/cdecl/context.c" role="src"/>
   <file name="ext_src/cdecl/context.h" role="src"/>
   <file name="ext_src/cdecl/ctype.c" role="src"/>
   <file name="ext_src/cdecl/ctype.h" role="src"/>
   <file name="ext_src/cdecl/declared.c" role="src"/>
   <file name="ext_src/cdecl/declared.h" role="src"/>
   <file name="ext_src/cdecl/descriptor.h" role="src"/>
   <file name="ext_src/cdecl/descriptor_read.c" role="src"/>
   <file name="ext_src/cdecl/descriptor_write.c" role="src"/>
   <file name="ext_src/cdecl/diagnostic.c" role="src"/>
   <file name="ext_src/cdecl/diagnostic.h" role="src"/>
   <file name="ext_src/cdecl/flaw.c" role="src"/>
   <file name="ext_src/cdecl/flaw.h" role="src"/>
   <file name="ext_src/cdecl/layout.c" role="src"/>
   <file name="ext_src/cdecl/layout.h" role="src"/>
   <file name="ext_src/cdecl/lexer.h" role="src"/>
   <file name="ext_src/cdecl/lexer.re" role="src"/>
   <file name="ext_src/cdecl/lexer_generated.c" role="src"/>
   <file name="ext_src/cdecl/literal.c" role="src"/>
   <file name="ext_src/cdecl/literal.h" role="src"/>
   <file name="ext_src/cdecl/map.c" role="src"/>
   <file name="ext_src/cdecl/map.h" role="src"/>
   <file name="ext_src/cdecl/numpy_type.c" role="src"/>
   <file name="ext_src/cdecl/numpy_type.h" role="src"/>
   <file name="ext_src/cdecl/parse_attributes.c" role="src"/>
   <file name="ext_src/cdecl/parse_declarator.c" role="src"/>
   <file name="ext_src/cdecl/parse_enum.c" role="src"/>
   <file name="ext_src/cdecl/parse_expression.c" role="src"/>
   <file name="ext_src/cdecl/parse_packing.c" role="src"/>
   <file name="ext_src/cdecl/parse_parameters.c" role="src"/>
   <file name="ext_src/cdecl/parse_record.c" role="src"/>
   <file name="ext_src/cdecl/parse_recovery.c" role="src"/>
   <file name="ext_src/cdecl/parse_specifiers.c" role="src"/>
   <file name="ext_src/cdecl/parse_tag.c" role="src"/>
   <file name="ext_src/cdecl/parse_type_name.c" role="src"/>
   <file name="ext_src/cdecl/parser.c" role="src"/>
   <file name="ext_src/cdecl/parser.h" role="src"/>
   <file name="ext_src/cdecl/placement.c" role="src"/>
   <file name="ext_src/cdecl/placement.h" role="src"/>
   <file name="ext_src/cdecl/pp_condition.c" role="src"/>
   <file name="ext_src/cdecl/pp_directives.c" role="src"/>
   <file name="ext_src/cdecl/pp_expand.c" role="src"/>
   <file name="ext_src/cdecl/pp_internal.h" role="src"/>
   <file name="ext_src/cdecl/pp_macros.c" role="src"/>
   <file name="ext_src/cdecl/pp_pragma.c" role="src"/>
   <file name="ext_src/cdecl/pp_predefined.c" role="src"/>
   <file name="ext_src/cdecl/pp_runs.c" role="src"/>
   <file name="ext_src/cdecl/pp_substitute.c" role="src"/>
   <file name="ext_src/cdecl/preprocessor.c" role="src"/>
   <file name="ext_src/cdecl/preprocessor.h" role="src"/>
   <file name="ext_src/cdecl/prototype.c" role="src"/>
   <file name="ext_src/cdecl/prototype.h" role="src"/>
   <file name="ext_src/cdecl/schema.c" role="src"/>
   <file name="ext_src/cdecl/schema.h" role="src"/>
   <file name="ext_src/cdecl/schema_internal.h" role="src"/>
   <file name="ext_src/cdecl/schema_lookup.c" role="src"/>
   <file name="ext_src/cdecl/schema_names.c" role="src"/>
   <file name="ext_src/cdecl/source_text.c" role="src"/>
   <file name="ext_src/cdecl/source_text.h" role="src"/>
   <file name="ext_src/cdecl/token.h" role="src"/>
   <file name="ext_src/cdecl/tokens.c" role="src"/>
   <file name="ext_src/cdecl/tokens.h" role="src"/>
   <file name="ext_src/classes/arginfo/Buffer_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/Endian_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/FieldArray_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/Handle_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/Layout_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/Library_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/Npy_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/Reader_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/Schema_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/StructArray_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/Struct_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/TypedArray_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/Writer_arginfo.h" role="src"/>
   <file name="ext_src/classes/arginfo/exceptions_arginfo.h" role="src"/>
   <file name="ext_src/classes/arguments.h" role="src"/>
   <file name="ext_src/classes/atomics.c" role="src"/>
   <file name="ext_src/classes/buffer.c" role="src"/>
   <file name="ext_src/classes/buffer.h" role="src"/>
   <file name="ext_src/classes/buffer_files.c" role="src"/>
   <file name="ext_src/classes/bulk.c" role="src"/>
   <file name="ext_src/classes/bulk.h" role="src"/>
   <file name="ext_src/classes/bulk_arithmetic.c" role="src"/>
   <file name="ext_src/classes/bulk_columns.c" role="src"/>
   <file name="ext_src/classes/bulk_move.c" role="src"/>
   <file name="ext_src/classes/bulk_order.c" role="src"/>
   <file name="ext_src/classes/bulk_reduce.c" role="src"/>
   <file name="ext_src/classes/bus_error.c" role="src"/>
   <file name="ext_src/classes/bus_error.h" role="src"/>
   <file name="ext_src/classes/bytes.c" role="src"/>
   <file name="ext_src/classes/bytes.h" role="src"/>
   <file name="ext_src/classes/codec.h" role="src"/>
   <file name="ext_src/classes/compare.c" role="src"/>
   <file name="ext_src/classes/compat.h" role="src"/>
   <file name="ext_src/classes/decode.c" role="src"/>
   <file name="ext_src/classes/element.c" role="src"/>
   <file name="ext_src/classes/element.h" role="src"/>
   <file name="ext_src/classes/encode.c" role="src"/>
   <file name="ext_src/classes/encode.h" role="src"/>
   <file name="ext_src/classes/encode_record.c" role="src"/>
   <file name="ext_src/classes/endian.c" role="src"/>
   <file name="ext_src/classes/endian.h" role="src"/>
   <file name="ext_src/classes/errors.c" role="src"/>
   <file name="ext_src/classes/errors.h" role="src"/>
   <file name="ext_src/classes/field.c" role="src"/>
   <file name="ext_src/classes/field.h" role="src"/>
   <file name="ext_src/classes/field_path.c" role="src"/>
   <file name="ext_src/classes/field_path.h" role="src"/>
   <file name="ext_src/classes/file_path.c" role="src"/>
   <file name="ext_src/classes/file_path.h" role="src"/>
   <file name="ext_src/classes/globals.h" role="src"/>
   <file name="ext_src/classes/handle.c" role="src"/>
   <file name="ext_src/classes/handle.h" role="src"/>
   <file name="ext_src/classes/iterator.c" role="src"/>
   <file name="ext_src/classes/iterator.h" role="src"/>
   <file name="ext_src/classes/layout.c" role="src"/>
   <file name="ext_src/classes/layout.h" role="src"/>
   <file name="ext_src/classes/layout_methods.c" role="src"/>
   <file name="ext_src/classes/library.c" role="src"/>
   <file name="ext_src/classes/library.h" role="src"/>
   <file name="ext_src/classes/library_call.c" role="src"/>
   <file name="ext_src/classes/library_methods.c" role="src"/>
   <file name="ext_src/classes/library_methods.h" role="src"/>
   <file name="ext_src/classes/lists.c" role="src"/>
   <file name="ext_src/classes/lists.h" role="src"/>
   <file name="ext_src/classes/mapped_storage.c" role="src"/>
   <file name="ext_src/classes/mapped_storage.h" role="src"/>
   <file name="ext_src/classes/mapping_cache.c" role="src"/>
   <file name="ext_src/classes/mapping_cache.h" role="src"/>
   <file name="ext_src/classes/member.c" role="src"/>
   <file name="ext_src/classes/member.h" role="src"/>
   <file name="ext_src/classes/npy.c" role="src"/>
   <file name="ext_src/classes/npy.h" role="src"/>
   <file name="ext_src/classes/npy_save.c" role="src"/>
   <file name="ext_src/classes/number.c" role="src"/>
   <file name="ext_src/classes/number.h" role="src"/>
   <file name="ext_src/classes/place.c" role="src"/>
   <file name="ext_src/classes/place.h" role="src"/>
   <file name="ext_src/classes/pointer_argument.c" role="src"/>
   <file name="ext_src/classes/pointer_argument.h" role="src"/>
   <file name="ext_src/classes/reader.c" role="src"/>
   <file name="ext_src/classes/reader.h" role="src"/>
   <file name="ext_src/classes/reader_numbers.c" role="src"/>
   <file name="ext_src/classes/reader_position.c" role="src"/>
   <file name="ext_src/classes/reader_runs.c" role="src"/>
   <file name="ext_src/classes/schema.c" role="src"/>
   <file name="ext_src/classes/schema.h" role="src"/>
   <file name="ext_src/classes/schema_cache.c" role="src"/>
   <file name="ext_src/classes/schema_cache.h" role="src"/>
   <file name="ext_src/classes/scope.c" role="src"/>
   <file name="ext_src/classes/scope.h" role="src"/>
   <file name="ext_src/classes/sequence.c" role="src"/>
   <file name="ext_src/classes/sequence.h" role="src"/>
   <file name="ext_src/classes/serialization.c" role="src"/>
   <file name="ext_src/classes/source.c" role="src"/>
   <file name="ext_src/classes/source.h" role="src"/>
   <file name="ext_src/classes/span.h" role="src"/>
   <file name="ext_src/classes/storage.c" role="src"/>
   <file name="ext_src/classes/storage.h" role="src"/>
   <file name="ext_src/classes/struct.c" role="src"/>
   <file name="ext_src/classes/struct.h" role="src"/>
   <file name="ext_src/classes/struct_array.c" role="src"/>
   <file name="ext_src/classes/struct_array.h" role="src"/>
   <file name="ext_src/classes/struct_handlers.c" role="src"/>
   <file name="ext_src/classes/struct_handlers.h" role="src"/>
   <file name="ext_src/classes/typed_array.c" role="src"/>
   <file name="ext_src/classes/typed_array.h" role="src"/>
   <file name="ext_src/classes/typed_array_methods.c" role="src"/>
   <file name="ext_src/classes/typed_handlers.c" role="src"/>
   <file name="ext_src/classes/typed_handlers.h" role="src"/>
   <file name="ext_src/classes/view.c" role="src"/>
   <file name="ext_src/classes/view.h" role="src"/>
   <file name="ext_src/classes/view_methods.c" role="src"/>
   <file name="ext_src/classes/write_fetch.c" role="src"/>
   <file name="ext_src/classes/write_fetch.h" role="src"/>
   <file name="ext_src/classes/writer.c" role="src"/>
   <file name="ext_src/classes/writer.h" role="src"/>
   <file name="ext_src/classes/writer_numbers.c" role="src"/>
   <file name="ext_src/classes/writer_runs.c" role="src"/>
   <file name="ext_src/core/access.h" role="src"/>
   <file name="ext_src/core/allocator.h" role="src"/>
   <file name="ext_src/core/atomic.h" role="src"/>
   <file name="ext_src/core/bit_field.c" role="src"/>
   <file name="ext_src/core/bit_field.h" role="src"/>
   <file name="ext_src/core/compiler.h" role="src"/>
   <file name="ext_src/core/copy.c" role="src"/>
   <file name="ext_src/core/copy.h" role="src"/>
   <file name="ext_src/core/file.h" role="src"/>
   <file name="ext_src/core/file_posix.c" role="src"/>
   <file name="ext_src/core/file_windows.c" role="src"/>
   <file name="ext_src/core/float16.h" role="src"/>
   <file name="ext_src/core/nearest.c" role="src"/>
   <file name="ext_src/core/nearest.h" role="src"/>
   <file name="ext_src/core/npy_header.c" role="src"/>
   <file name="ext_src/core/npy_header.h" role="src"/>
   <file name="ext_src/core/pack_format.c" role="src"/>
   <file name="ext_src/core/pack_format.h" role="src"/>
   <file name="ext_src/core/python_literal.c" role="src"/>
   <file name="ext_src/core/python_literal.h" role="src"/>
   <file name="ext_src/core/scalar.h" role="src"/>
   <file name="ext_src/core/size.h" role="src"/>
   <file name="ext_src/core/varint.c" role="src"/>
   <file name="ext_src/core/varint.h" role="src"/>
   <file name="ext_src/kernels/arithmetic.c" role="src"/>
   <file name="ext_src/kernels/arithmetic.h" role="src"/>
   <file name="ext_src/kernels/avx2_template.h" role="src"/>
   <file name="ext_src/kernels/avx512_template.h" role="src"/>
   <file name="ext_src/kernels/common_template.h" role="src"/>
   <file name="ext_src/kernels/cpu.c" role="src"/>
   <file name="ext_src/kernels/float_template.h" role="src"/>
   <file name="ext_src/kernels/integer_template.h" role="src"/>
   <file name="ext_src/kernels/level.h" role="src"/>
   <file name="ext_src/kernels/level_avx2.c" role="src"/>
   <file name="ext_src/kernels/level_avx512.c" role="src"/>
   <file name="ext_src/kernels/level_baseline.c" role="src"/>
   <file name="ext_src/kernels/level_template.h" role="src"/>
   <file name="ext_src/kernels/move.c" role="src"/>
   <file name="ext_src/kernels/move.h" role="src"/>
   <file name="ext_src/kernels/order.c" role="src"/>
   <file name="ext_src/kernels/order.h" role="src"/>
   <file name="ext_src/kernels/quicksort_template.h" role="src"/>
   <file name="ext_src/kernels/radix_sort.c" role="src"/>
   <file name="ext_src/kernels/radix_sort.h" role="src"/>
   <file name="ext_src/kernels/reduce.c" role="src"/>
   <file name="ext_src/kernels/reduce.h" role="src"/>
   <file name="ext_src/kernels/run.c" role="src"/>
   <file name="ext_src/kernels/run.h" role="src"/>
   <file name="ext_src/kernels/sort.c" role="src"/>
   <file name="ext_src/kernels/table.h" role="src"/>
   <file name="ext_src/kernels/total.c" role="src"/>
   <file name="ext_src/kernels/total.h" role="src"/>
   <file name="ext_src/module.c" role="src"/>
   <file name="ext_src/native/call.c" role="src"/>
   <file name="ext_src/native/call.h" role="src"/>
   <file name="ext_src/native/registers.c" role="src"/>
   <file name="ext_src/native/registers.h" role="src"/>
   <file name="ext_src/native/stubs.c" role="src"/>
   <file name="ext_src/native/stubs.h" role="src"/>
   <file name="php_packed.h" role="src"/>
   <file name="bin/autoload.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Application.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Arguments.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/ClassNames.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/ClosedPipe.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Column.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Command.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Console.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/CsvFormat.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/DumpCommand.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/ExitCode.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/ExplainCommand.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/ExplainTotals.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Extension.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Failure.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Field.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Files.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Format.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Grid.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Header.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Help.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/HexFormat.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Input.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/JsonLinesFormat.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/LastError.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/LayoutCommand.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/LayoutDrawing.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Option.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Range.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Record.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/RecordReader.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Signature.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/StubFile.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/StubsCommand.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/TableFormat.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Text.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/UsageError.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Value.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Buffer.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Endian.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/FieldArray.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Handle.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Layout.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Library.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Npy.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Reader.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Schema.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Struct.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/StructArray.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/TypedArray.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Writer.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/exceptions.stub.php" role="php" baseinstalldir="packed"/>
   <file name="LICENSE" role="doc"/>
   <file name="README.md" role="doc"/>
   <file name="docs/accelerator.md" role="doc"/>
   <file name="docs/architecture.md" role="doc"/>
   <file name="docs/benchmarks.md" role="doc"/>
   <file name="docs/buffers.md" role="doc"/>
   <file name="docs/bulk.md" role="doc"/>
   <file name="docs/cli.md" role="doc"/>
   <file name="docs/declarations.md" role="doc"/>
   <file name="docs/development.md" role="doc"/>
   <file name="docs/libraries.md" role="doc"/>
   <file name="docs/migrating.md" role="doc"/>
   <file name="docs/numpy.md" role="doc"/>
   <file name="docs/objects.md" role="doc"/>
   <file name="docs/serialization.md" role="doc"/>
   <file name="docs/services.md" role="doc"/>
   <file name="docs/speed.svg" role="doc"/>
   <file name="docs/streams.md" role="doc"/>
   <file name="docs/structs.md" role="doc"/>
   <file name="docs/typed-arrays.md" role="doc"/>
   <file name="examples/compress.php" role="doc"/>
   <file name="examples/elf.php" role="doc"/>
   <file name="examples/embedding-search.php" role="doc"/>
   <file name="examples/ip-lookup/Table.php" role="doc"/>
   <file name="examples/ip-lookup/index.php" role="doc"/>
   <file name="examples/ip-lookup/publish.php" role="doc"/>
   <file name="examples/ip-lookup/serve" role="doc"/>
   <file name="examples/ipv4-tcp.php" role="doc"/>
   <file name="examples/matrix-multiply.php" role="doc"/>
   <file name="examples/pcap.php" role="doc"/>
   <file name="examples/postgres.php" role="doc"/>
   <file name="examples/protobuf.php" role="doc"/>
   <file name="examples/support.php" role="doc"/>
   <file name="examples/tar.php" role="doc"/>
   <file name="examples/wav-peak.php" role="doc"/>
  </dir>
 </contents>
 <dependencies>
  <required>
   <php>
    <min>8.2.0</min>
    <max>8.5.99</max>
   </php>
   <pearinstaller>
    <min>1.10.0</min>
   </pearinstaller>
  </required>
 </dependencies>
 <providesextension>packed</providesextension>
 <extsrcrelease>
  <filelist>
   <install name="bin/packed" as="packed"/>
  </filelist>
 </extsrcrelease>
</package>
