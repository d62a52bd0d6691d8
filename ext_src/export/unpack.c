/* `unpack($format, $bytes, $offset)[$key]`, for a format of one number. */
#include "export/exporter.h"

/* The machine's own byte order is taken to be little-endian. */
static const struct {
    const char *little;
    char big;
    pk_type type;
} codes[] = {
    {"c", 0, PK_INT8},      {"C", 0, PK_UINT8},      {"s", 0, PK_INT16},
    {"Sv", 'n', PK_UINT16}, {"il", 0, PK_INT32},     {"ILV", 'N', PK_UINT32},
    {"qQP", 'J', PK_INT64}, {"fg", 'G', PK_FLOAT32}, {"de", 'E', PK_FLOAT64},
};

/* Whether the key is that of the format's one element. Anything after a code but a count is its name. */
static bool names_the_element(const zval *format, const zval *key)
{
    const char *name = Z_STRVAL_P(format) + 1;
    if (Z_STRLEN_P(format) == 1 || (Z_STRLEN_P(format) == 2 && name[0] == '1')) {
        return Z_TYPE_P(key) == IS_LONG && Z_LVAL_P(key) == 1;
    }
    return (isalpha((uint8_t)name[0]) || name[0] == '_') && strlen(name) < 200 &&
           strcspn(name, "/") == Z_STRLEN_P(format) - 1 && Z_TYPE_P(key) == IS_STRING &&
           zend_string_equals_cstr(Z_STR_P(key), name, strlen(name));
}

static pk_typed load_big(pk_exporter *e, pk_type type, pk_ref start, pk_ref offset)
{
    size_t width = pk_types[type].width;
    pk_ref bits = pk_access(e,
                            pk_load_of(width == 2   ? PK_UINT16
                                       : width == 4 ? PK_UINT32
                                                    : PK_INT64),
                            PK_IN_STRINGS, start, offset, 0);
    bits = pk_with(e, PK_IR_SHIFT_RIGHT, pk_unary(e, PK_IR_SWAP_BYTES, bits), 64 - 8 * (int64_t)width);
    return pk_types[type].kind != PK_FLOAT
               ? (pk_typed){PK_IS_INT, bits, 0}
               : (pk_typed){PK_IS_FLOAT, pk_unary(e, width == 4 ? PK_IR_FROM_BITS32 : PK_IR_FROM_BITS, bits),
                            0};
}

pk_typed pk_unpack(pk_exporter *e, zend_ast_list *arguments, zend_ast *key_ast)
{
    uint32_t count = arguments->children;
    const zval *format = count == 2 || count == 3 ? pk_evaluate(e, e->function, arguments->child[0]) : NULL;
    const zval *key = pk_evaluate(e, e->function, key_ast);
    char code = (char)(format && Z_TYPE_P(format) == IS_STRING ? Z_STRVAL_P(format)[0] : 0);
    size_t row = 0;
    while (row < PK_COUNT_OF(codes) && !strchr(codes[row].little, code) && codes[row].big != code) {
        row++;
    }
    if (code == 0 || row == PK_COUNT_OF(codes) || !key || !names_the_element(format, key)) {
        pk_refuse(e, "this unpack() cannot be exported: take one number at a time, as in unpack('N', $bytes, "
                     "$offset)[1]");
    }
    pk_typed operands[2] = {[1] = {PK_IS_INT, pk_int(e, 0), 0}};
    pk_operands(e, arguments->child + 1, count - 1, true, operands);
    pk_type type = codes[row].type;
    pk_ref span = pk_span_of(e, operands[0]);
    pk_ref offset = pk_expect(e, operands[1], PK_IS_INT);
    pk_ref places = pk_with(e, PK_IR_MAXIMUM,
                            pk_with(e, PK_IR_SUBTRACT, pk_span_count(e, span), pk_types[type].width - 1), 0);
    pk_check(e, pk_binary(e, PK_IR_BELOW, offset, places),
             pk_error(e, offset, "unpack() has too few bytes for '%c' at offset {}", code));
    if (code == codes[row].big) {
        return load_big(e, type, pk_span_start(e, span), offset);
    }
    return (pk_typed){pk_types[type].kind == PK_FLOAT ? PK_IS_FLOAT : PK_IS_INT,
                      pk_access(e, pk_load_of(type), PK_IN_STRINGS, pk_span_start(e, span), offset, 0), 0};
}
