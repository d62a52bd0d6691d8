/* Reads a module's sections, and checks each against those before it. */
#include "wasm/module.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/access.h"
#include "wasm/code.h"
#include "wasm/instructions.h"
#include "wasm/validate.h"

#define TAG_SECTION 13
#define TAG_KIND 4

typedef struct decoder {
    pk_wasm_reader in;
    pk_wasm_module *module;
    pk_wasm_validator *validator;
    uint32_t declared_data_count; /* or PK_WASM_NONE */
    uint32_t body_count;
    uint32_t element_total;
} decoder;

static const pk_allocator allocator = {realloc, free};

static void *allocate(decoder *work, size_t count, size_t size)
{
    void *memory = pk_arena_allocate(&work->module->arena, count, size);
    if (!memory) {
        pk_wasm_refuse(&work->in, "memory ran out");
    }
    return memory;
}

/* Makes room for `more` things of a kind after those that are known. */
static void *extend(decoder *work, const void *items, pk_wasm_kind kind, uint32_t more, size_t size)
{
    uint32_t count = work->module->counts[kind];
    void *extended = allocate(work, (size_t)count + more, size);
    return count == 0 ? extended : memcpy(extended, items, count * size);
}

static const uint8_t *read_types(pk_wasm_reader *in, uint32_t *count, const char *things)
{
    *count = pk_wasm_read_count(in, PK_WASM_MAX_VALUES, things);
    for (uint32_t i = 0; i < *count; i++) {
        pk_wasm_read_type(in);
    }
    return in->at - *count;
}

static void read_signatures(decoder *work)
{
    pk_wasm_module *module = work->module;
    module->signature_count = pk_wasm_read_count(&work->in, PK_WASM_MAX_ITEMS, "types");
    module->signatures = allocate(work, module->signature_count, sizeof(pk_wasm_signature));
    for (uint32_t i = 0; i < module->signature_count; i++) {
        pk_wasm_signature *signature = &module->signatures[i];
        uint8_t form = pk_wasm_read_byte(&work->in);
        if (form == 0x5e || form == 0x5f || (form >= 0x4e && form <= 0x50)) {
            pk_wasm_refuse_feature(&work->in, PK_WASM_GC);
        } else if (form != PK_WASM_FUNCTION_FORM) {
            pk_wasm_refuse(&work->in, "0x%02x starts no type", form);
        }
        signature->parameters = read_types(&work->in, &signature->parameter_count, "parameters in a type");
        signature->results = read_types(&work->in, &signature->result_count, "results in a type");
    }
}

static pk_wasm_limits read_limits(pk_wasm_reader *in)
{
    uint8_t flags = pk_wasm_read_byte(in);
    if (flags > 7) {
        pk_wasm_refuse(in, "0x%02x starts no limits", flags);
    } else if (flags > 1) {
        pk_wasm_refuse_feature(in, flags > 3 ? "memory64" : PK_WASM_THREADS);
    }
    pk_wasm_limits limits = {pk_wasm_read_u32(in), UINT32_MAX, flags == 1};
    limits.most = limits.has_most ? pk_wasm_read_u32(in) : limits.most;
    if (limits.least > limits.most) {
        pk_wasm_refuse(in, "a minimum is above its maximum");
    }
    return limits;
}

static void read_function(decoder *work)
{
    pk_wasm_module *module = work->module;
    uint32_t type = pk_wasm_read_index(&work->in, module->signature_count, "type");
    module->functions[module->counts[PK_WASM_FUNCTION]++] =
        (pk_wasm_function){.signature = &module->signatures[type], .reference = PK_WASM_NONE};
}

static void read_table(decoder *work)
{
    pk_wasm_module *module = work->module;
    if (work->in.at < work->in.end && *work->in.at == PK_WASM_EMPTY_BLOCK) {
        pk_wasm_refuse_feature(&work->in, PK_WASM_TYPED_REFERENCES);
    }
    pk_wasm_table_type *table = &module->tables[module->counts[PK_WASM_TABLE]++];
    table->element = pk_wasm_read_reference_type(&work->in);
    table->limits = read_limits(&work->in);
    if (table->limits.least > PK_WASM_MAX_ELEMENTS) {
        pk_wasm_refuse(&work->in, "a table's elements pass the limit of %d", PK_WASM_MAX_ELEMENTS);
    }
    if (module->counts[PK_WASM_TABLE] > PK_WASM_MAX_TABLES) {
        pk_wasm_refuse(&work->in, "its tables pass the limit of %d", PK_WASM_MAX_TABLES);
    }
}

static void read_memory(decoder *work)
{
    if (work->module->counts[PK_WASM_MEMORY]++ != 0) {
        pk_wasm_refuse_feature(&work->in, PK_WASM_MULTIPLE_MEMORIES);
    }
    pk_wasm_limits limits = work->module->memory = read_limits(&work->in);
    if ((limits.has_most ? limits.most : limits.least) > PK_WASM_MAX_PAGES) {
        pk_wasm_refuse(&work->in, "its memory is larger than 4 GiB");
    }
}

static pk_wasm_global *read_global_type(decoder *work)
{
    pk_wasm_global *global = &work->module->globals[work->module->counts[PK_WASM_GLOBAL]++];
    global->type = pk_wasm_read_type(&work->in);
    uint8_t mutability = pk_wasm_read_byte(&work->in);
    if (mutability > 1) {
        pk_wasm_refuse(&work->in, "0x%02x is no mutability", mutability);
    }
    global->is_mutable = mutability;
    return global;
}

static void declare_reference(pk_wasm_module *module, uint32_t function)
{
    if (module->functions[function].reference == PK_WASM_NONE) {
        module->functions[function].reference = module->reference_count++;
    }
}

static pk_wasm_type type_of_constant(decoder *work, const pk_wasm_instruction *instruction)
{
    pk_wasm_module *module = work->module;
    pk_wasm_opcode opcode = instruction->opcode;
    if (opcode >= PK_WASM_I32_CONST && opcode <= PK_WASM_F64_CONST) {
        return PK_WASM_I32 - (opcode - PK_WASM_I32_CONST);
    }
    if (opcode == PK_WASM_REF_NULL) {
        return (pk_wasm_type)instruction->bits;
    }
    if (opcode == PK_WASM_REF_FUNC) {
        declare_reference(module, instruction->index);
        return PK_WASM_FUNCREF;
    }
    if (opcode != PK_WASM_GLOBAL_GET || instruction->index >= module->imported[PK_WASM_GLOBAL] ||
        module->globals[instruction->index].is_mutable) {
        pk_wasm_refuse(&work->in, "an initial value or an offset is not constant");
    }
    return module->globals[instruction->index].type;
}

static pk_wasm_constant read_constant(decoder *work, pk_wasm_type expected)
{
    pk_wasm_instruction instruction = {0};
    pk_wasm_read_instruction(&work->in, &instruction);
    pk_wasm_type type = type_of_constant(work, &instruction);
    if (pk_wasm_read_byte(&work->in) != PK_WASM_END) {
        pk_wasm_refuse_feature(&work->in, "extended constant expressions");
    }
    if (type != expected) {
        pk_wasm_refuse(&work->in, "a constant is %s, where %s is needed", pk_wasm_type_name(type),
                       pk_wasm_type_name(expected));
    }
    bool has_bits = instruction.opcode >= PK_WASM_I32_CONST && instruction.opcode <= PK_WASM_F64_CONST;
    return (pk_wasm_constant){instruction.opcode, has_bits ? instruction.bits : instruction.index};
}

static void read_global(decoder *work)
{
    pk_wasm_global *global = read_global_type(work);
    global->initial = read_constant(work, global->type);
}

static pk_wasm_kind read_kind(pk_wasm_reader *in)
{
    uint8_t kind = pk_wasm_read_byte(in);
    if (kind == TAG_KIND) {
        pk_wasm_refuse_feature(in, PK_WASM_EXCEPTIONS);
    } else if (kind >= PK_WASM_KIND_COUNT) {
        pk_wasm_refuse(in, "0x%02x is no kind of import or export", kind);
    }
    return kind;
}

static void make_room(decoder *work, pk_wasm_kind kind, uint32_t more)
{
    pk_wasm_module *module = work->module;
    if (kind == PK_WASM_FUNCTION) {
        module->functions = extend(work, module->functions, kind, more, sizeof(pk_wasm_function));
    } else if (kind == PK_WASM_TABLE) {
        module->tables = extend(work, module->tables, kind, more, sizeof(pk_wasm_table_type));
    } else if (kind == PK_WASM_GLOBAL) {
        module->globals = extend(work, module->globals, kind, more, sizeof(pk_wasm_global));
    }
}

static void read_thing(decoder *work, pk_wasm_kind kind)
{
    static void (*const readers[])(decoder * work) = {read_function, read_table, read_memory, read_global};
    readers[kind](work);
}

static void read_imports(decoder *work)
{
    pk_wasm_module *module = work->module;
    module->import_count = pk_wasm_read_count(&work->in, PK_WASM_MAX_ITEMS, "imports");
    module->imports = allocate(work, module->import_count, sizeof(pk_wasm_item));
    module->function_imports = allocate(work, module->import_count, sizeof(const pk_wasm_item *));
    for (pk_wasm_kind kind = 0; kind < PK_WASM_KIND_COUNT; kind++) {
        make_room(work, kind, module->import_count);
    }
    for (uint32_t i = 0; i < module->import_count; i++) {
        pk_wasm_item *import = &module->imports[i];
        import->module = pk_wasm_read_name(&work->in);
        import->name = pk_wasm_read_name(&work->in);
        import->kind = read_kind(&work->in);
        import->index = module->imported[import->kind]++;
        if (import->kind == PK_WASM_FUNCTION) {
            module->function_imports[import->index] = import;
        }
        if (import->kind == PK_WASM_GLOBAL) {
            read_global_type(work);
        } else {
            read_thing(work, import->kind);
        }
    }
}

static void read_things(decoder *work, pk_wasm_kind kind)
{
    static const char *const plurals[] = {"functions", "tables", "memories", "globals"};
    uint32_t count = pk_wasm_read_count(&work->in, PK_WASM_MAX_ITEMS, plurals[kind]);
    make_room(work, kind, count);
    for (; count > 0; count--) {
        read_thing(work, kind);
    }
}

static void read_exports(decoder *work)
{
    pk_wasm_module *module = work->module;
    module->export_count = pk_wasm_read_count(&work->in, PK_WASM_MAX_ITEMS, "exports");
    module->exports = allocate(work, module->export_count, sizeof(pk_wasm_item));
    module->exports_by_name = allocate(work, module->export_count, sizeof(const pk_wasm_item *));
    for (uint32_t i = 0; i < module->export_count; i++) {
        pk_wasm_item *item = &module->exports[i];
        module->exports_by_name[i] = item;
        item->name = pk_wasm_read_name(&work->in);
        item->kind = read_kind(&work->in);
        item->index =
            pk_wasm_read_index(&work->in, module->counts[item->kind], pk_wasm_kind_name(item->kind));
        if (item->kind == PK_WASM_FUNCTION) {
            declare_reference(module, item->index);
        }
    }
    const pk_wasm_item *twin = pk_wasm_sort_exports(module);
    if (twin) {
        pk_wasm_refuse(&work->in, "export %u has the name of another", (unsigned)(twin - module->exports));
    }
}

static void read_start(decoder *work)
{
    pk_wasm_module *module = work->module;
    module->start = pk_wasm_read_index(&work->in, module->counts[PK_WASM_FUNCTION], "function");
    const pk_wasm_signature *signature = module->functions[module->start].signature;
    if (signature->parameter_count != 0 || signature->result_count != 0) {
        pk_wasm_refuse(&work->in, "the start function has parameters or results");
    }
}

static void read_element_items(decoder *work, pk_wasm_elements *segment, bool are_expressions)
{
    pk_wasm_module *module = work->module;
    segment->count = pk_wasm_read_count(&work->in, PK_WASM_MAX_ELEMENTS, "elements");
    work->element_total += segment->count;
    if (work->element_total > PK_WASM_MAX_ELEMENTS) {
        pk_wasm_refuse(&work->in, "its elements pass the limit of %d", PK_WASM_MAX_ELEMENTS);
    }
    pk_wasm_constant *items = allocate(work, segment->count, sizeof(pk_wasm_constant));
    segment->items = items;
    for (uint32_t i = 0; i < segment->count; i++) {
        if (are_expressions) {
            items[i] = read_constant(work, segment->type);
        } else {
            uint32_t function = pk_wasm_read_index(&work->in, module->counts[PK_WASM_FUNCTION], "function");
            declare_reference(module, function);
            items[i] = (pk_wasm_constant){PK_WASM_REF_FUNC, function};
        }
    }
}

static void read_element_segment(decoder *work, pk_wasm_elements *segment)
{
    pk_wasm_reader *in = &work->in;
    uint32_t form = pk_wasm_read_index(in, 8, "form of element segment");
    bool are_expressions = form & 4;
    segment->mode = !(form & 1) ? PK_WASM_ACTIVE : form & 2 ? PK_WASM_DECLARATIVE : PK_WASM_PASSIVE;
    if (segment->mode == PK_WASM_ACTIVE) {
        segment->table = form & 2 ? pk_wasm_read_u32(in) : 0;
        if (segment->table >= work->module->counts[PK_WASM_TABLE]) {
            pk_wasm_refuse(in, "there is no table %u", segment->table);
        }
        segment->offset = read_constant(work, PK_WASM_I32);
    }
    bool has_type = form & 3;
    segment->type = has_type && are_expressions ? pk_wasm_read_reference_type(in) : PK_WASM_FUNCREF;
    if (has_type && !are_expressions && pk_wasm_read_byte(in) != 0) {
        pk_wasm_refuse(in, "an element segment has an unknown kind");
    }
    if (segment->mode == PK_WASM_ACTIVE && segment->type != work->module->tables[segment->table].element) {
        pk_wasm_refuse(in, "an element segment has another type than its table");
    }
    read_element_items(work, segment, are_expressions);
}

static void read_elements(decoder *work)
{
    pk_wasm_module *module = work->module;
    module->element_count = pk_wasm_read_count(&work->in, PK_WASM_MAX_ITEMS, "element segments");
    module->elements = allocate(work, module->element_count, sizeof(pk_wasm_elements));
    for (uint32_t i = 0; i < module->element_count; i++) {
        read_element_segment(work, &module->elements[i]);
    }
}

static void require_all_bodies(const decoder *work)
{
    uint32_t own = work->module->counts[PK_WASM_FUNCTION] - work->module->imported[PK_WASM_FUNCTION];
    if (work->body_count != own) {
        pk_wasm_refuse(&work->in, "it declares %u functions, but has the code of %u", own, work->body_count);
    }
}

static void read_code(decoder *work)
{
    pk_wasm_module *module = work->module;
    work->body_count = pk_wasm_read_count(&work->in, PK_WASM_MAX_ITEMS, "functions");
    require_all_bodies(work);
    for (uint32_t i = module->imported[PK_WASM_FUNCTION]; i < module->counts[PK_WASM_FUNCTION]; i++) {
        pk_wasm_function *function = &module->functions[i];
        function->body_size = pk_wasm_read_count(&work->in, PK_WASM_MAX_BODY_SIZE, "bytes in a function");
        pk_wasm_reader body = work->in;
        function->body = pk_wasm_read_bytes(&work->in, function->body_size);
        body.end = work->in.at;
        pk_wasm_validate(work->validator, &body, function, work->declared_data_count);
    }
}

static void read_data(decoder *work)
{
    pk_wasm_module *module = work->module;
    pk_wasm_reader *in = &work->in;
    module->data_count = pk_wasm_read_count(in, PK_WASM_MAX_ITEMS, "data segments");
    module->data = allocate(work, module->data_count, sizeof(pk_wasm_data));
    for (pk_wasm_data *segment = module->data; segment != module->data + module->data_count; segment++) {
        uint32_t form = pk_wasm_read_index(in, 3, "form of data segment");
        segment->mode = form == 1 ? PK_WASM_PASSIVE : PK_WASM_ACTIVE;
        if (segment->mode == PK_WASM_ACTIVE) {
            uint32_t memory = form == 2 ? pk_wasm_read_u32(in) : 0;
            if (memory >= module->counts[PK_WASM_MEMORY]) {
                pk_wasm_refuse(in, "there is no memory %u", memory);
            }
            segment->offset = read_constant(work, PK_WASM_I32);
        }
        segment->size = pk_wasm_read_u32(in);
        segment->bytes = pk_wasm_read_bytes(in, segment->size);
    }
}

static void read_section(decoder *work, pk_wasm_section section)
{
    switch (section) {
        case PK_WASM_CUSTOM_SECTION:
            pk_wasm_read_name(&work->in);
            work->in.at = work->in.end;
            break;
        case PK_WASM_TYPE_SECTION:
            read_signatures(work);
            break;
        case PK_WASM_IMPORT_SECTION:
            read_imports(work);
            break;
        case PK_WASM_EXPORT_SECTION:
            read_exports(work);
            break;
        case PK_WASM_START_SECTION:
            read_start(work);
            break;
        case PK_WASM_ELEMENT_SECTION:
            read_elements(work);
            break;
        case PK_WASM_CODE_SECTION:
            read_code(work);
            break;
        case PK_WASM_DATA_SECTION:
            read_data(work);
            break;
        case PK_WASM_DATA_COUNT_SECTION:
            work->declared_data_count =
                pk_wasm_read_index(&work->in, PK_WASM_MAX_ITEMS + 1, "room for data segment");
            break;
        default:
            read_things(work, section - PK_WASM_FUNCTION_SECTION);
    }
}

static void read_header(pk_wasm_reader *in)
{
    if (in->end - in->at < 4 || memcmp(in->at, PK_WASM_MAGIC, 4) != 0) {
        bool is_text = in->at < in->end && (*in->at == '(' || *in->at == ';');
        pk_wasm_refuse(in, "%s",
                       is_text ? "it is in the text format, which wat2wasm turns into a module"
                               : "it does not start as a module does, with \"\\0asm\"");
    }
    uint64_t version = pk_load_bits(4, PK_LITTLE, pk_wasm_read_bytes(in, 8) + 4);
    if (version >> 16 == 1) {
        pk_wasm_refuse_feature(in, "the component model");
    } else if (version != PK_WASM_VERSION) {
        pk_wasm_refuse(in, "its version is %u, not 1", (unsigned)version);
    }
}

static void read_module(decoder *work)
{
    pk_wasm_reader *in = &work->in;
    pk_wasm_module *module = work->module;
    const uint8_t *end = in->end;
    read_header(in);
    for (unsigned last_rank = 0; in->at < end; in->end = end) {
        uint8_t section = pk_wasm_read_byte(in);
        if (section == TAG_SECTION) {
            pk_wasm_refuse_feature(in, PK_WASM_EXCEPTIONS);
        } else if (section >= PK_WASM_SECTION_COUNT) {
            pk_wasm_refuse(in, "%u is no section", section);
        }
        /* The data count has the last number, but stands before the code. */
        unsigned rank = section == PK_WASM_DATA_COUNT_SECTION ? 2 * PK_WASM_CODE_SECTION - 1 : 2U * section;
        if (section != PK_WASM_CUSTOM_SECTION && rank <= last_rank) {
            pk_wasm_refuse(in, "section %u is repeated or out of order", section);
        }
        last_rank = rank > last_rank ? rank : last_rank;
        uint32_t size = pk_wasm_read_count(in, UINT32_MAX, "bytes");
        in->end = in->at + size;
        read_section(work, section);
        if (in->at != in->end) {
            pk_wasm_refuse(in, "section %u goes on after its end", section);
        }
    }
    require_all_bodies(work);
    if (work->declared_data_count != PK_WASM_NONE && work->declared_data_count != module->data_count) {
        pk_wasm_refuse(in, "it declares %u data segments, but has %u", work->declared_data_count,
                       module->data_count);
    }
    module->entries = allocate(work, module->counts[PK_WASM_FUNCTION], sizeof(pk_code_entry));
    pk_wasm_start_entries(module);
}

static bool try_to_read(pk_wasm_module *module, pk_wasm_validator *validator, pk_wasm_fault *fault)
{
    jmp_buf on_fault;
    if (setjmp(on_fault) != 0) {
        return false;
    }
    read_module(&(decoder){.in = {module->bytes, module->bytes + module->size, module, fault, &on_fault},
                           .module = module,
                           .validator = validator,
                           .declared_data_count = PK_WASM_NONE});
    return true;
}

pk_wasm_module *pk_wasm_decode(const uint8_t *bytes, size_t size, pk_wasm_fault *fault)
{
    if (size > PK_WASM_MAX_MODULE_SIZE) {
        (void)snprintf(fault->message, sizeof(fault->message), "its size passes the limit of %u MiB",
                       (unsigned)(PK_WASM_MAX_MODULE_SIZE >> 20));
        return NULL;
    }
    pk_wasm_module *module = malloc(sizeof(pk_wasm_module) + size);
    pk_wasm_validator *validator = calloc(1, pk_wasm_validator_size);
    if (!module || !validator) {
        (void)snprintf(fault->message, sizeof(fault->message), "memory ran out");
        free(module);
        free(validator);
        return NULL;
    }
    *module = (pk_wasm_module){.arena.allocator = &allocator,
                               .bytes = memcpy(module + 1, bytes, size),
                               .size = size,
                               .start = PK_WASM_NONE};
    bool is_valid = try_to_read(module, validator, fault);
    free(validator);
    if (!is_valid) {
        pk_wasm_module_free(module);
    }
    return is_valid ? module : NULL;
}
