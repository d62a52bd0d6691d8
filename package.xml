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
   <file name="ext_src/accelerate/pack.c" role="src"/>
   <file name="ext_src/accelerate/pack.h" role="src"/>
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
   <file name="ext_src/arginfo/Buffer_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Compile_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Endian_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/FieldArray_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Handle_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/HashIndex_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Layout_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Library_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Npy_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Npz_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Reader_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Schema_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/StringArray_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/StructArray_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Struct_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Target_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/TypedArray_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/Writer_arginfo.h" role="src"/>
   <file name="ext_src/arginfo/exceptions_arginfo.h" role="src"/>
   <file name="ext_src/bulk/arithmetic.c" role="src"/>
   <file name="ext_src/bulk/atomics.c" role="src"/>
   <file name="ext_src/bulk/bulk.c" role="src"/>
   <file name="ext_src/bulk/bulk.h" role="src"/>
   <file name="ext_src/bulk/columns.c" role="src"/>
   <file name="ext_src/bulk/move.c" role="src"/>
   <file name="ext_src/bulk/order.c" role="src"/>
   <file name="ext_src/bulk/reduce.c" role="src"/>
   <file name="ext_src/cdecl/builder.c" role="src"/>
   <file name="ext_src/cdecl/builder.h" role="src"/>
   <file name="ext_src/cdecl/builtins.c" role="src"/>
   <file name="ext_src/cdecl/builtins.h" role="src"/>
   <file name="ext_src/cdecl/constant.c" role="src"/>
   <file name="ext_src/cdecl/constant.h" role="src"/>
   <file name="ext_src/cdecl/context.c" role="src"/>
   <file name="ext_src/cdecl/context.h" role="src"/>
   <file name="ext_src/cdecl/declared.c" role="src"/>
   <file name="ext_src/cdecl/declared.h" role="src"/>
   <file name="ext_src/cdecl/descriptor.h" role="src"/>
   <file name="ext_src/cdecl/descriptor_read.c" role="src"/>
   <file name="ext_src/cdecl/descriptor_write.c" role="src"/>
   <file name="ext_src/cdecl/diagnostic.c" role="src"/>
   <file name="ext_src/cdecl/diagnostic.h" role="src"/>
   <file name="ext_src/cdecl/environment.c" role="src"/>
   <file name="ext_src/cdecl/environment.h" role="src"/>
   <file name="ext_src/cdecl/flaw.c" role="src"/>
   <file name="ext_src/cdecl/flaw.h" role="src"/>
   <file name="ext_src/cdecl/layout.c" role="src"/>
   <file name="ext_src/cdecl/layout.h" role="src"/>
   <file name="ext_src/cdecl/literal.c" role="src"/>
   <file name="ext_src/cdecl/literal.h" role="src"/>
   <file name="ext_src/cdecl/map.c" role="src"/>
   <file name="ext_src/cdecl/map.h" role="src"/>
   <file name="ext_src/cdecl/numpy_code.c" role="src"/>
   <file name="ext_src/cdecl/numpy_code.h" role="src"/>
   <file name="ext_src/cdecl/numpy_type.c" role="src"/>
   <file name="ext_src/cdecl/numpy_type.h" role="src"/>
   <file name="ext_src/cdecl/parse/attributes.c" role="src"/>
   <file name="ext_src/cdecl/parse/class.c" role="src"/>
   <file name="ext_src/cdecl/parse/declarator.c" role="src"/>
   <file name="ext_src/cdecl/parse/definitions.c" role="src"/>
   <file name="ext_src/cdecl/parse/enum.c" role="src"/>
   <file name="ext_src/cdecl/parse/expression.c" role="src"/>
   <file name="ext_src/cdecl/parse/initialiser.c" role="src"/>
   <file name="ext_src/cdecl/parse/macro_constants.c" role="src"/>
   <file name="ext_src/cdecl/parse/method.c" role="src"/>
   <file name="ext_src/cdecl/parse/namespace.c" role="src"/>
   <file name="ext_src/cdecl/parse/packing.c" role="src"/>
   <file name="ext_src/cdecl/parse/parameters.c" role="src"/>
   <file name="ext_src/cdecl/parse/parser.c" role="src"/>
   <file name="ext_src/cdecl/parse/parser.h" role="src"/>
   <file name="ext_src/cdecl/parse/record.c" role="src"/>
   <file name="ext_src/cdecl/parse/recovery.c" role="src"/>
   <file name="ext_src/cdecl/parse/scope.c" role="src"/>
   <file name="ext_src/cdecl/parse/scope.h" role="src"/>
   <file name="ext_src/cdecl/parse/specifiers.c" role="src"/>
   <file name="ext_src/cdecl/parse/tag.c" role="src"/>
   <file name="ext_src/cdecl/parse/template.c" role="src"/>
   <file name="ext_src/cdecl/parse/tokens.c" role="src"/>
   <file name="ext_src/cdecl/parse/tokens.h" role="src"/>
   <file name="ext_src/cdecl/parse/type_name.c" role="src"/>
   <file name="ext_src/cdecl/parse/unread.c" role="src"/>
   <file name="ext_src/cdecl/placement.c" role="src"/>
   <file name="ext_src/cdecl/placement.h" role="src"/>
   <file name="ext_src/cdecl/placement_gcc.c" role="src"/>
   <file name="ext_src/cdecl/placement_msvc.c" role="src"/>
   <file name="ext_src/cdecl/placement_rules.h" role="src"/>
   <file name="ext_src/cdecl/platform.c" role="src"/>
   <file name="ext_src/cdecl/platform.h" role="src"/>
   <file name="ext_src/cdecl/preprocess/assumptions.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/condition.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/directives.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/expand.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/include.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/internal.h" role="src"/>
   <file name="ext_src/cdecl/preprocess/lexer.h" role="src"/>
   <file name="ext_src/cdecl/preprocess/lexer.re" role="src"/>
   <file name="ext_src/cdecl/preprocess/lexer_generated.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/macros.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/pragma.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/pragma_operators.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/predefined.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/preprocessor.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/preprocessor.h" role="src"/>
   <file name="ext_src/cdecl/preprocess/runs.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/source_text.c" role="src"/>
   <file name="ext_src/cdecl/preprocess/source_text.h" role="src"/>
   <file name="ext_src/cdecl/preprocess/substitute.c" role="src"/>
   <file name="ext_src/cdecl/prototype.c" role="src"/>
   <file name="ext_src/cdecl/prototype.h" role="src"/>
   <file name="ext_src/cdecl/schema.c" role="src"/>
   <file name="ext_src/cdecl/schema.h" role="src"/>
   <file name="ext_src/cdecl/schema_internal.h" role="src"/>
   <file name="ext_src/cdecl/schema_lookup.c" role="src"/>
   <file name="ext_src/cdecl/schema_names.c" role="src"/>
   <file name="ext_src/cdecl/spelling.c" role="src"/>
   <file name="ext_src/cdecl/spelling.h" role="src"/>
   <file name="ext_src/cdecl/token.h" role="src"/>
   <file name="ext_src/cdecl/type_hint.c" role="src"/>
   <file name="ext_src/cdecl/type_hint.h" role="src"/>
   <file name="ext_src/codegen/aarch64.c" role="src"/>
   <file name="ext_src/codegen/allocation.c" role="src"/>
   <file name="ext_src/codegen/allocation.h" role="src"/>
   <file name="ext_src/codegen/emitter.h" role="src"/>
   <file name="ext_src/codegen/executable.c" role="src"/>
   <file name="ext_src/codegen/executable.h" role="src"/>
   <file name="ext_src/codegen/generate.c" role="src"/>
   <file name="ext_src/codegen/generate.h" role="src"/>
   <file name="ext_src/codegen/instructions.c" role="src"/>
   <file name="ext_src/codegen/lifetimes.c" role="src"/>
   <file name="ext_src/codegen/lifetimes.h" role="src"/>
   <file name="ext_src/codegen/moves.c" role="src"/>
   <file name="ext_src/codegen/target.c" role="src"/>
   <file name="ext_src/codegen/target.h" role="src"/>
   <file name="ext_src/codegen/x86_64.c" role="src"/>
   <file name="ext_src/compile/binding.c" role="src"/>
   <file name="ext_src/compile/binding.h" role="src"/>
   <file name="ext_src/compile/bytecode.c" role="src"/>
   <file name="ext_src/compile/bytecode.h" role="src"/>
   <file name="ext_src/compile/compile.c" role="src"/>
   <file name="ext_src/compile/compile.h" role="src"/>
   <file name="ext_src/compile/driver.c" role="src"/>
   <file name="ext_src/compile/driver.h" role="src"/>
   <file name="ext_src/compile/enter.c" role="src"/>
   <file name="ext_src/compile/enter.h" role="src"/>
   <file name="ext_src/compile/exit.c" role="src"/>
   <file name="ext_src/compile/exit.h" role="src"/>
   <file name="ext_src/compile/helpers/arrays.c" role="src"/>
   <file name="ext_src/compile/helpers/arrays.h" role="src"/>
   <file name="ext_src/compile/helpers/calls.c" role="src"/>
   <file name="ext_src/compile/helpers/calls.h" role="src"/>
   <file name="ext_src/compile/helpers/helper.h" role="src"/>
   <file name="ext_src/compile/helpers/releases.c" role="src"/>
   <file name="ext_src/compile/helpers/releases.h" role="src"/>
   <file name="ext_src/compile/helpers/scalars.c" role="src"/>
   <file name="ext_src/compile/helpers/scalars.h" role="src"/>
   <file name="ext_src/compile/helpers/spares.c" role="src"/>
   <file name="ext_src/compile/helpers/spares.h" role="src"/>
   <file name="ext_src/compile/helpers/streams.c" role="src"/>
   <file name="ext_src/compile/helpers/streams.h" role="src"/>
   <file name="ext_src/compile/helpers/strings.c" role="src"/>
   <file name="ext_src/compile/helpers/strings.h" role="src"/>
   <file name="ext_src/compile/helpers/tables.c" role="src"/>
   <file name="ext_src/compile/helpers/tables.h" role="src"/>
   <file name="ext_src/compile/link.c" role="src"/>
   <file name="ext_src/compile/link.h" role="src"/>
   <file name="ext_src/compile/liveness.c" role="src"/>
   <file name="ext_src/compile/liveness.h" role="src"/>
   <file name="ext_src/compile/policy.c" role="src"/>
   <file name="ext_src/compile/policy.h" role="src"/>
   <file name="ext_src/compile/polls.c" role="src"/>
   <file name="ext_src/compile/polls.h" role="src"/>
   <file name="ext_src/compile/profile.c" role="src"/>
   <file name="ext_src/compile/profile.h" role="src"/>
   <file name="ext_src/compile/prologue.c" role="src"/>
   <file name="ext_src/compile/prologue.h" role="src"/>
   <file name="ext_src/compile/reasons.h" role="src"/>
   <file name="ext_src/compile/report.c" role="src"/>
   <file name="ext_src/compile/report.h" role="src"/>
   <file name="ext_src/compile/routine.c" role="src"/>
   <file name="ext_src/compile/routine.h" role="src"/>
   <file name="ext_src/compile/stack.c" role="src"/>
   <file name="ext_src/compile/stack.h" role="src"/>
   <file name="ext_src/compile/step.c" role="src"/>
   <file name="ext_src/compile/step.h" role="src"/>
   <file name="ext_src/compile/translate/arithmetic.c" role="src"/>
   <file name="ext_src/compile/translate/arrays.c" role="src"/>
   <file name="ext_src/compile/translate/arrays.h" role="src"/>
   <file name="ext_src/compile/translate/assignments.c" role="src"/>
   <file name="ext_src/compile/translate/branches.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/buffer_methods.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/functions.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/index_methods.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/intrinsics.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/intrinsics.h" role="src"/>
   <file name="ext_src/compile/translate/built_ins/methods.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/methods.h" role="src"/>
   <file name="ext_src/compile/translate/built_ins/pack.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/pack.h" role="src"/>
   <file name="ext_src/compile/translate/built_ins/reader_input.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/reader_input.h" role="src"/>
   <file name="ext_src/compile/translate/built_ins/reader_methods.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/reader_runs.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/reader_varints.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/text_functions.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/unpack.c" role="src"/>
   <file name="ext_src/compile/translate/built_ins/unpack.h" role="src"/>
   <file name="ext_src/compile/translate/built_ins/writer_methods.c" role="src"/>
   <file name="ext_src/compile/translate/bytes.c" role="src"/>
   <file name="ext_src/compile/translate/bytes.h" role="src"/>
   <file name="ext_src/compile/translate/calls/arguments.c" role="src"/>
   <file name="ext_src/compile/translate/calls/calls.h" role="src"/>
   <file name="ext_src/compile/translate/calls/constructors.c" role="src"/>
   <file name="ext_src/compile/translate/calls/direct.c" role="src"/>
   <file name="ext_src/compile/translate/calls/ends.c" role="src"/>
   <file name="ext_src/compile/translate/calls/inlining.c" role="src"/>
   <file name="ext_src/compile/translate/calls/returns.c" role="src"/>
   <file name="ext_src/compile/translate/calls/starts.c" role="src"/>
   <file name="ext_src/compile/translate/comparisons.c" role="src"/>
   <file name="ext_src/compile/translate/destinations.c" role="src"/>
   <file name="ext_src/compile/translate/destinations.h" role="src"/>
   <file name="ext_src/compile/translate/emit.c" role="src"/>
   <file name="ext_src/compile/translate/fallback.c" role="src"/>
   <file name="ext_src/compile/translate/fields.h" role="src"/>
   <file name="ext_src/compile/translate/foreach.c" role="src"/>
   <file name="ext_src/compile/translate/guards.c" role="src"/>
   <file name="ext_src/compile/translate/joins.c" role="src"/>
   <file name="ext_src/compile/translate/joins.h" role="src"/>
   <file name="ext_src/compile/translate/opcodes.h" role="src"/>
   <file name="ext_src/compile/translate/operands.c" role="src"/>
   <file name="ext_src/compile/translate/operands.h" role="src"/>
   <file name="ext_src/compile/translate/reads.c" role="src"/>
   <file name="ext_src/compile/translate/releases.c" role="src"/>
   <file name="ext_src/compile/translate/releases.h" role="src"/>
   <file name="ext_src/compile/translate/rivals.c" role="src"/>
   <file name="ext_src/compile/translate/slots.c" role="src"/>
   <file name="ext_src/compile/translate/slots.h" role="src"/>
   <file name="ext_src/compile/translate/strings.c" role="src"/>
   <file name="ext_src/compile/translate/tables.c" role="src"/>
   <file name="ext_src/compile/translate/tables.h" role="src"/>
   <file name="ext_src/compile/translate/translate.c" role="src"/>
   <file name="ext_src/compile/translate/translate.h" role="src"/>
   <file name="ext_src/compile/translate/translator.h" role="src"/>
   <file name="ext_src/compile/translate/types.c" role="src"/>
   <file name="ext_src/compile/translate/types.h" role="src"/>
   <file name="ext_src/compile/translate/values.c" role="src"/>
   <file name="ext_src/compile/translate/values.h" role="src"/>
   <file name="ext_src/compile/translate/views.c" role="src"/>
   <file name="ext_src/compile/translate/views.h" role="src"/>
   <file name="ext_src/compile/trial.c" role="src"/>
   <file name="ext_src/compile/trial.h" role="src"/>
   <file name="ext_src/compile/version.c" role="src"/>
   <file name="ext_src/compile/version.h" role="src"/>
   <file name="ext_src/core/access.h" role="src"/>
   <file name="ext_src/core/allocator.h" role="src"/>
   <file name="ext_src/core/arena.c" role="src"/>
   <file name="ext_src/core/arena.h" role="src"/>
   <file name="ext_src/core/atomic.h" role="src"/>
   <file name="ext_src/core/bit_field.c" role="src"/>
   <file name="ext_src/core/bit_field.h" role="src"/>
   <file name="ext_src/core/bit_length.h" role="src"/>
   <file name="ext_src/core/compiler.h" role="src"/>
   <file name="ext_src/core/copy.c" role="src"/>
   <file name="ext_src/core/copy.h" role="src"/>
   <file name="ext_src/core/ctype.c" role="src"/>
   <file name="ext_src/core/ctype.h" role="src"/>
   <file name="ext_src/core/file.c" role="src"/>
   <file name="ext_src/core/file.h" role="src"/>
   <file name="ext_src/core/file_posix.c" role="src"/>
   <file name="ext_src/core/file_windows.c" role="src"/>
   <file name="ext_src/core/float16.h" role="src"/>
   <file name="ext_src/core/key_hash.h" role="src"/>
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
   <file name="ext_src/core/string_table.h" role="src"/>
   <file name="ext_src/core/utf8.h" role="src"/>
   <file name="ext_src/core/varint.c" role="src"/>
   <file name="ext_src/core/varint.h" role="src"/>
   <file name="ext_src/core/zip.h" role="src"/>
   <file name="ext_src/core/zip_read.c" role="src"/>
   <file name="ext_src/core/zip_write.c" role="src"/>
   <file name="ext_src/engine/allocate.c" role="src"/>
   <file name="ext_src/engine/allocate.h" role="src"/>
   <file name="ext_src/engine/arguments.h" role="src"/>
   <file name="ext_src/engine/compat.h" role="src"/>
   <file name="ext_src/engine/constructor.c" role="src"/>
   <file name="ext_src/engine/constructor.h" role="src"/>
   <file name="ext_src/engine/endian.c" role="src"/>
   <file name="ext_src/engine/endian.h" role="src"/>
   <file name="ext_src/engine/errors.c" role="src"/>
   <file name="ext_src/engine/errors.h" role="src"/>
   <file name="ext_src/engine/functions.c" role="src"/>
   <file name="ext_src/engine/functions.h" role="src"/>
   <file name="ext_src/engine/globals.h" role="src"/>
   <file name="ext_src/engine/handlers.c" role="src"/>
   <file name="ext_src/engine/handlers.h" role="src"/>
   <file name="ext_src/engine/lists.c" role="src"/>
   <file name="ext_src/engine/lists.h" role="src"/>
   <file name="ext_src/engine/number.c" role="src"/>
   <file name="ext_src/engine/number.h" role="src"/>
   <file name="ext_src/engine/place.c" role="src"/>
   <file name="ext_src/engine/place.h" role="src"/>
   <file name="ext_src/engine/types.c" role="src"/>
   <file name="ext_src/engine/types.h" role="src"/>
   <file name="ext_src/engine/unsigned_step.c" role="src"/>
   <file name="ext_src/engine/unsigned_step.h" role="src"/>
   <file name="ext_src/engine/write_fetch.c" role="src"/>
   <file name="ext_src/engine/write_fetch.h" role="src"/>
   <file name="ext_src/ir/counted_loops.c" role="src"/>
   <file name="ext_src/ir/counted_loops.h" role="src"/>
   <file name="ext_src/ir/flow.c" role="src"/>
   <file name="ext_src/ir/flow.h" role="src"/>
   <file name="ext_src/ir/fold.c" role="src"/>
   <file name="ext_src/ir/fold.h" role="src"/>
   <file name="ext_src/ir/interval.c" role="src"/>
   <file name="ext_src/ir/interval.h" role="src"/>
   <file name="ext_src/ir/ir.c" role="src"/>
   <file name="ext_src/ir/ir.h" role="src"/>
   <file name="ext_src/ir/loops.c" role="src"/>
   <file name="ext_src/ir/lower.c" role="src"/>
   <file name="ext_src/ir/number.c" role="src"/>
   <file name="ext_src/ir/operations.h" role="src"/>
   <file name="ext_src/ir/parse.c" role="src"/>
   <file name="ext_src/ir/passes.c" role="src"/>
   <file name="ext_src/ir/passes.h" role="src"/>
   <file name="ext_src/ir/print.c" role="src"/>
   <file name="ext_src/ir/ranges.c" role="src"/>
   <file name="ext_src/ir/text.h" role="src"/>
   <file name="ext_src/ir/verify.c" role="src"/>
   <file name="ext_src/kernels/arithmetic.c" role="src"/>
   <file name="ext_src/kernels/arithmetic.h" role="src"/>
   <file name="ext_src/kernels/avx2_template.h" role="src"/>
   <file name="ext_src/kernels/avx512_template.h" role="src"/>
   <file name="ext_src/kernels/common_template.h" role="src"/>
   <file name="ext_src/kernels/cpu.c" role="src"/>
   <file name="ext_src/kernels/float_template.h" role="src"/>
   <file name="ext_src/kernels/integer_template.h" role="src"/>
   <file name="ext_src/kernels/key_sort.c" role="src"/>
   <file name="ext_src/kernels/key_sort.h" role="src"/>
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
   <file name="ext_src/layouts/field_path.c" role="src"/>
   <file name="ext_src/layouts/field_path.h" role="src"/>
   <file name="ext_src/layouts/layout.c" role="src"/>
   <file name="ext_src/layouts/layout.h" role="src"/>
   <file name="ext_src/layouts/member.c" role="src"/>
   <file name="ext_src/layouts/member.h" role="src"/>
   <file name="ext_src/layouts/schema.c" role="src"/>
   <file name="ext_src/layouts/schema.h" role="src"/>
   <file name="ext_src/layouts/schema_cache.c" role="src"/>
   <file name="ext_src/layouts/schema_cache.h" role="src"/>
   <file name="ext_src/layouts/scope.c" role="src"/>
   <file name="ext_src/layouts/scope.h" role="src"/>
   <file name="ext_src/layouts/target.c" role="src"/>
   <file name="ext_src/layouts/target.h" role="src"/>
   <file name="ext_src/library/handle.c" role="src"/>
   <file name="ext_src/library/handle.h" role="src"/>
   <file name="ext_src/library/library.c" role="src"/>
   <file name="ext_src/library/library.h" role="src"/>
   <file name="ext_src/library/library_call.c" role="src"/>
   <file name="ext_src/library/library_methods.c" role="src"/>
   <file name="ext_src/library/library_methods.h" role="src"/>
   <file name="ext_src/library/pointer_argument.c" role="src"/>
   <file name="ext_src/library/pointer_argument.h" role="src"/>
   <file name="ext_src/memory/bus_error.c" role="src"/>
   <file name="ext_src/memory/bus_error.h" role="src"/>
   <file name="ext_src/memory/file_path.c" role="src"/>
   <file name="ext_src/memory/file_path.h" role="src"/>
   <file name="ext_src/memory/mapped_storage.c" role="src"/>
   <file name="ext_src/memory/mapped_storage.h" role="src"/>
   <file name="ext_src/memory/mapping_cache.c" role="src"/>
   <file name="ext_src/memory/mapping_cache.h" role="src"/>
   <file name="ext_src/memory/signal_mask.c" role="src"/>
   <file name="ext_src/memory/signal_mask.h" role="src"/>
   <file name="ext_src/memory/span.h" role="src"/>
   <file name="ext_src/memory/storage.c" role="src"/>
   <file name="ext_src/memory/storage.h" role="src"/>
   <file name="ext_src/module.c" role="src"/>
   <file name="ext_src/native/call.c" role="src"/>
   <file name="ext_src/native/call.h" role="src"/>
   <file name="ext_src/native/registers.c" role="src"/>
   <file name="ext_src/native/registers.h" role="src"/>
   <file name="ext_src/native/stubs.c" role="src"/>
   <file name="ext_src/native/stubs.h" role="src"/>
   <file name="ext_src/numpy/describe.c" role="src"/>
   <file name="ext_src/numpy/describe.h" role="src"/>
   <file name="ext_src/numpy/inflate.c" role="src"/>
   <file name="ext_src/numpy/load.c" role="src"/>
   <file name="ext_src/numpy/load.h" role="src"/>
   <file name="ext_src/numpy/npy.c" role="src"/>
   <file name="ext_src/numpy/npy.h" role="src"/>
   <file name="ext_src/numpy/npy_save.c" role="src"/>
   <file name="ext_src/numpy/npz.h" role="src"/>
   <file name="ext_src/numpy/npz_assemble.c" role="src"/>
   <file name="ext_src/numpy/npz_open.c" role="src"/>
   <file name="ext_src/numpy/npz_save.c" role="src"/>
   <file name="ext_src/numpy/npz_write.c" role="src"/>
   <file name="ext_src/numpy/npz_write.h" role="src"/>
   <file name="ext_src/objects/buffer.c" role="src"/>
   <file name="ext_src/objects/buffer_files.c" role="src"/>
   <file name="ext_src/objects/classes.h" role="src"/>
   <file name="ext_src/objects/iterator.c" role="src"/>
   <file name="ext_src/objects/iterator.h" role="src"/>
   <file name="ext_src/objects/layout_methods.c" role="src"/>
   <file name="ext_src/objects/property_table.c" role="src"/>
   <file name="ext_src/objects/property_table.h" role="src"/>
   <file name="ext_src/objects/sequence.c" role="src"/>
   <file name="ext_src/objects/sequence.h" role="src"/>
   <file name="ext_src/objects/serialization.c" role="src"/>
   <file name="ext_src/objects/serialization.h" role="src"/>
   <file name="ext_src/objects/struct.c" role="src"/>
   <file name="ext_src/objects/struct_array.c" role="src"/>
   <file name="ext_src/objects/struct_handlers.c" role="src"/>
   <file name="ext_src/objects/struct_handlers.h" role="src"/>
   <file name="ext_src/objects/typed_array.c" role="src"/>
   <file name="ext_src/objects/typed_array_methods.c" role="src"/>
   <file name="ext_src/objects/typed_handlers.c" role="src"/>
   <file name="ext_src/objects/typed_handlers.h" role="src"/>
   <file name="ext_src/objects/view_handlers.c" role="src"/>
   <file name="ext_src/objects/view_handlers.h" role="src"/>
   <file name="ext_src/objects/view_methods.c" role="src"/>
   <file name="ext_src/streams/reader.c" role="src"/>
   <file name="ext_src/streams/reader.h" role="src"/>
   <file name="ext_src/streams/reader_numbers.c" role="src"/>
   <file name="ext_src/streams/reader_position.c" role="src"/>
   <file name="ext_src/streams/reader_runs.c" role="src"/>
   <file name="ext_src/streams/reader_until.c" role="src"/>
   <file name="ext_src/streams/source.c" role="src"/>
   <file name="ext_src/streams/source.h" role="src"/>
   <file name="ext_src/streams/spares.c" role="src"/>
   <file name="ext_src/streams/spares.h" role="src"/>
   <file name="ext_src/streams/writer.c" role="src"/>
   <file name="ext_src/streams/writer.h" role="src"/>
   <file name="ext_src/streams/writer_numbers.c" role="src"/>
   <file name="ext_src/streams/writer_runs.c" role="src"/>
   <file name="ext_src/syntax/ast.c" role="src"/>
   <file name="ext_src/syntax/ast.h" role="src"/>
   <file name="ext_src/syntax/hook.c" role="src"/>
   <file name="ext_src/syntax/hook.h" role="src"/>
   <file name="ext_src/syntax/names.c" role="src"/>
   <file name="ext_src/syntax/names.h" role="src"/>
   <file name="ext_src/syntax/prefilter.c" role="src"/>
   <file name="ext_src/syntax/prefilter.h" role="src"/>
   <file name="ext_src/tables/hash_index.c" role="src"/>
   <file name="ext_src/tables/hash_index.h" role="src"/>
   <file name="ext_src/tables/hash_index_class.c" role="src"/>
   <file name="ext_src/tables/ordering.c" role="src"/>
   <file name="ext_src/tables/string_array.c" role="src"/>
   <file name="ext_src/tables/string_array.h" role="src"/>
   <file name="ext_src/tables/string_array_handlers.c" role="src"/>
   <file name="ext_src/tables/string_array_methods.c" role="src"/>
   <file name="ext_src/views/bytes.c" role="src"/>
   <file name="ext_src/views/bytes.h" role="src"/>
   <file name="ext_src/views/codec.h" role="src"/>
   <file name="ext_src/views/columns.c" role="src"/>
   <file name="ext_src/views/columns.h" role="src"/>
   <file name="ext_src/views/compare.c" role="src"/>
   <file name="ext_src/views/construction.c" role="src"/>
   <file name="ext_src/views/construction.h" role="src"/>
   <file name="ext_src/views/decode.c" role="src"/>
   <file name="ext_src/views/destructuring.c" role="src"/>
   <file name="ext_src/views/destructuring.h" role="src"/>
   <file name="ext_src/views/element.c" role="src"/>
   <file name="ext_src/views/element.h" role="src"/>
   <file name="ext_src/views/encode.c" role="src"/>
   <file name="ext_src/views/encode.h" role="src"/>
   <file name="ext_src/views/encode_record.c" role="src"/>
   <file name="ext_src/views/factory.c" role="src"/>
   <file name="ext_src/views/factory.h" role="src"/>
   <file name="ext_src/views/field.c" role="src"/>
   <file name="ext_src/views/field.h" role="src"/>
   <file name="ext_src/views/object_plan.c" role="src"/>
   <file name="ext_src/views/object_plan.h" role="src"/>
   <file name="ext_src/views/runs.c" role="src"/>
   <file name="ext_src/views/runs.h" role="src"/>
   <file name="ext_src/views/view.c" role="src"/>
   <file name="ext_src/views/view.h" role="src"/>
   <file name="php_packed.h" role="src"/>
   <file name="bin/autoload.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Application.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Arguments.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/ClosedPipe.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Command.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Console.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Dump/Column.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Dump/CsvFormat.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Dump/DumpCommand.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Dump/Format.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Dump/HexFormat.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Dump/JsonLinesFormat.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Dump/RecordReader.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Dump/TableFormat.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Dump/Value.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/ExitCode.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Explain/ExplainCommand.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Explain/ExplainTotals.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Extension.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Failure.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Field.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Files.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Grid.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Header.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Help.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/LastError.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Layout/LayoutCommand.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Layout/LayoutDrawing.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Option.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Profile/LastStep.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Profile/Listing.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Profile/ProfileCommand.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Range.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Record.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Signature.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Stubs/ArrayShape.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Stubs/ClassNames.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Stubs/Columns.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Stubs/StubFile.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Stubs/StubsCommand.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/Text.php" role="php" baseinstalldir="packed"/>
   <file name="bin/src/UsageError.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Buffer.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Compile.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Endian.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/FieldArray.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Handle.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/HashIndex.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Layout.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Library.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Npy.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Npz.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Reader.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Schema.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/StringArray.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Struct.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/StructArray.stub.php" role="php" baseinstalldir="packed"/>
   <file name="stubs/Target.stub.php" role="php" baseinstalldir="packed"/>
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
   <file name="docs/compiler.md" role="doc"/>
   <file name="docs/cxx.md" role="doc"/>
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
   <file name="docs/tables.md" role="doc"/>
   <file name="docs/targets.md" role="doc"/>
   <file name="docs/typed-arrays.md" role="doc"/>
   <file name="examples/catalogue/publish.php" role="doc"/>
   <file name="examples/catalogue/query.php" role="doc"/>
   <file name="examples/compress.php" role="doc"/>
   <file name="examples/elf.php" role="doc"/>
   <file name="examples/embedding-search.php" role="doc"/>
   <file name="examples/ip-lookup/Table.php" role="doc"/>
   <file name="examples/ip-lookup/index.php" role="doc"/>
   <file name="examples/ip-lookup/publish.php" role="doc"/>
   <file name="examples/ip-lookup/serve" role="doc"/>
   <file name="examples/ipv4-tcp.php" role="doc"/>
   <file name="examples/matrix-multiply.php" role="doc"/>
   <file name="examples/midi.php" role="doc"/>
   <file name="examples/midi/events.php" role="doc"/>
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
    <max>8.6.99</max>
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
