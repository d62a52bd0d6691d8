/* Numbers in the binary format, and the sections around the functions' bodies. */
#include "wasm/assemble/assembler.h"

#include <string.h>

#include "core/varint.h"

void pk_wasm_put_byte(pk_wasm_output *out, unsigned byte)
{
    out->bytes = pk_ir_grow(out->ir, out->bytes, out->size, 1);
    out->bytes[out->size++] = (uint8_t)byte;
}

void pk_wasm_put_bytes(pk_wasm_output *out, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        pk_wasm_put_byte(out, ((const uint8_t *)bytes)[i]);
    }
}

static void put_varint(pk_wasm_output *out, pk_varint_kind kind, int64_t number)
{
    uint8_t bytes[PK_VARINT_MAX_SIZE];
    pk_wasm_put_bytes(out, bytes, pk_varint_write(kind, bytes, number));
}

void pk_wasm_put_unsigned(pk_wasm_output *out, uint64_t number)
{
    put_varint(out, PK_VARUINT, (int64_t)number);
}

void pk_wasm_put_opcode(pk_wasm_output *out, pk_wasm_opcode opcode)
{
    if (opcode >= PK_WASM_PREFIXED) {
        pk_wasm_put_byte(out, PK_WASM_PREFIX);
    }
    pk_wasm_put_byte(out, opcode % PK_WASM_PREFIXED);
}

void pk_wasm_put_with(pk_wasm_output *out, pk_wasm_opcode opcode, int64_t number)
{
    pk_wasm_put_opcode(out, opcode);
    put_varint(out, opcode == PK_WASM_I32_CONST || opcode == PK_WASM_I64_CONST ? PK_SLEB128 : PK_VARUINT,
               number);
}

static void put_list(pk_wasm_output *out, const void *bytes, size_t size)
{
    pk_wasm_put_unsigned(out, size);
    pk_wasm_put_bytes(out, bytes, size);
}

static void put_export(pk_wasm_output *out, const char *name, size_t length, pk_wasm_kind kind,
                       uint32_t index)
{
    put_list(out, name, length);
    pk_wasm_put_byte(out, kind);
    pk_wasm_put_unsigned(out, index);
}

/* Each routine has a type of its own, under its own index. Returns how many entries it has added. */
static uint32_t put_routine(pk_wasm_output *out, pk_wasm_section section, const pk_wasm_routine *routine,
                            uint32_t index)
{
    if (section == PK_WASM_TYPE_SECTION) {
        pk_wasm_put_byte(out, PK_WASM_FUNCTION_FORM);
        put_list(out, routine->signature.parameters, routine->signature.parameter_count);
        put_list(out, routine->signature.results, routine->signature.result_count);
    } else if (section == PK_WASM_FUNCTION_SECTION) {
        pk_wasm_put_unsigned(out, index);
    } else if (section == PK_WASM_CODE_SECTION) {
        put_list(out, routine->body.bytes, routine->body.size);
    } else if (section == PK_WASM_EXPORT_SECTION && routine->name.length != 0) {
        put_export(out, routine->name.bytes, routine->name.length, PK_WASM_FUNCTION, index);
    } else {
        return 0;
    }
    return 1;
}

static uint32_t put_other_entries(pk_wasm_output *out, pk_wasm_section section, const pk_wasm_output *data)
{
    static const uint8_t zero[] = {PK_WASM_I32_CONST, 0, PK_WASM_END};
    switch (section) {
        case PK_WASM_MEMORY_SECTION:
            pk_wasm_put_byte(out, false); /* it has no maximum */
            pk_wasm_put_unsigned(out, data->size / PK_WASM_PAGE_SIZE + 1);
            return 1;
        case PK_WASM_GLOBAL_SECTION:
            pk_wasm_put_byte(out, PK_WASM_I32);
            pk_wasm_put_byte(out, true); /* it is mutable */
            pk_wasm_put_bytes(out, zero, sizeof(zero));
            return 1;
        case PK_WASM_EXPORT_SECTION:
            put_export(out, PK_WASM_MEMORY_NAME, strlen(PK_WASM_MEMORY_NAME), PK_WASM_MEMORY, 0);
            put_export(out, PK_WASM_ERROR_NAME, strlen(PK_WASM_ERROR_NAME), PK_WASM_GLOBAL, 0);
            return 2;
        case PK_WASM_DATA_SECTION:
            pk_wasm_put_byte(out, PK_WASM_ACTIVE);
            pk_wasm_put_bytes(out, zero, sizeof(zero));
            put_list(out, data->bytes, data->size);
            return 1;
        default:
            return 0;
    }
}

pk_wasm_output pk_wasm_assemble_module(pk_ir *ir, const pk_wasm_assembly *assembly)
{
    pk_wasm_output module = {.ir = ir};
    pk_wasm_put_bytes(&module, PK_WASM_MAGIC, 4);
    pk_wasm_put_bytes(&module, (const uint8_t[4]){PK_WASM_VERSION}, 4);
    for (pk_wasm_section section = PK_WASM_TYPE_SECTION; section <= PK_WASM_DATA_SECTION; section++) {
        pk_wasm_output entries = {.ir = ir};
        uint32_t count = put_other_entries(&entries, section, &assembly->data);
        for (uint32_t i = 0; i < assembly->routine_count; i++) {
            count += put_routine(&entries, section, &assembly->routines[i], i);
        }
        if (count != 0) {
            uint8_t spelt[PK_VARINT_MAX_SIZE];
            pk_wasm_put_byte(&module, section);
            pk_wasm_put_unsigned(&module, pk_varint_write(PK_VARUINT, spelt, count) + entries.size);
            pk_wasm_put_unsigned(&module, count);
            pk_wasm_put_bytes(&module, entries.bytes, entries.size);
        }
    }
    if (module.size > PK_WASM_MAX_MODULE_SIZE) {
        pk_ir_fail(ir, PK_TOO_LARGE);
    }
    return module;
}
