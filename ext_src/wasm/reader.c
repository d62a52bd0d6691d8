#include "wasm/reader.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/utf8.h"
#include "core/varint.h"

void pk_wasm_refuse(const pk_wasm_reader *in, const char *format, ...)
{
    char cause[sizeof(in->fault->message) - 32];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof(cause), format, arguments);
    va_end(arguments);
    (void)snprintf(in->fault->message, sizeof(in->fault->message), "%s (at byte %u)", cause,
                   (unsigned)(in->at - in->module->bytes));
    longjmp(*in->on_fault, 1);
}

void pk_wasm_refuse_feature(const pk_wasm_reader *in, const char *feature)
{
    pk_wasm_refuse(in, "it uses %s, which is not supported: build it without that feature", feature);
}

static _Noreturn void refuse_end(const pk_wasm_reader *in)
{
    bool is_whole = in->end == in->module->bytes + in->module->size;
    pk_wasm_refuse(in, "%s ends too early", is_whole ? "it" : "a section or a function");
}

const uint8_t *pk_wasm_read_bytes(pk_wasm_reader *in, size_t size)
{
    if (size > (size_t)(in->end - in->at)) {
        refuse_end(in);
    }
    in->at += size;
    return in->at - size;
}

int64_t pk_wasm_read_integer(pk_wasm_reader *in, unsigned bits, bool is_signed)
{
    int64_t value;
    size_t size;
    pk_varint_status status = pk_varint_read(is_signed ? PK_SLEB128 : PK_VARUINT, in->at,
                                             (size_t)(in->end - in->at), &value, &size);
    if (status == PK_VARINT_UNFINISHED) {
        refuse_end(in);
    }
    if (status != PK_VARINT_OK || size > (bits + 6) / 7 ||
        !pk_fits_in_bits(value, bits, is_signed ? PK_SIGNED : PK_UNSIGNED)) {
        pk_wasm_refuse(in, "an integer takes more than %u bits", bits);
    }
    in->at += size;
    return value;
}

uint32_t pk_wasm_read_count(pk_wasm_reader *in, uint32_t most, const char *things)
{
    uint32_t count = pk_wasm_read_u32(in);
    if (count > (size_t)(in->end - in->at)) {
        refuse_end(in);
    }
    if (count > most) {
        pk_wasm_refuse(in, "it has %u %s, past the limit of %u", count, things, most);
    }
    return count;
}

pk_wasm_name pk_wasm_read_name(pk_wasm_reader *in)
{
    uint32_t length = pk_wasm_read_u32(in);
    const uint8_t *bytes = pk_wasm_read_bytes(in, length);
    if (!pk_utf8_is_valid(bytes, length)) {
        pk_wasm_refuse(in, "a name is not UTF-8");
    }
    return (pk_wasm_name){(const char *)bytes, length};
}

pk_wasm_type pk_wasm_read_type(pk_wasm_reader *in)
{
    uint8_t type = pk_wasm_read_byte(in);
    if ((type >= PK_WASM_F64 && type <= PK_WASM_I32) || pk_wasm_is_reference(type)) {
        return type;
    }
    const char *feature = type == 0x7b                   ? PK_WASM_SIMD
                          : type == 0x63 || type == 0x64 ? PK_WASM_TYPED_REFERENCES
                          : type == 0x69 || type == 0x74 ? PK_WASM_EXCEPTIONS
                          : type >= 0x6a && type <= 0x73 ? PK_WASM_GC
                                                         : NULL;
    if (feature) {
        pk_wasm_refuse_feature(in, feature);
    }
    pk_wasm_refuse(in, "0x%02x is no type", type);
}

pk_wasm_type pk_wasm_read_reference_type(pk_wasm_reader *in)
{
    pk_wasm_type type = pk_wasm_read_type(in);
    if (!pk_wasm_is_reference(type)) {
        pk_wasm_refuse(in, "%s is no type of reference", pk_wasm_type_name(type));
    }
    return type;
}
