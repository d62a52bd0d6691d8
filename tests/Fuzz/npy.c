/* Parses any bytes as a .npy file, as its header and as its type, so that no layer hides the next. */
#include "cdecl/numpy_type.h"
#include "core/npy_header.h"
#include "core/size.h"
#include "fuzz.h"

static void check_type(const char *text, size_t length)
{
    pk_diagnostic fault = {0};
    allocations = 0;
    pk_schema *schema = pk_numpy_type_read(&allocator, text, length, 0, &fault);
    size_t needed = allocations;
    if (schema == NULL) {
        check_fault(&fault);
    } else {
        const pk_ctype *element = pk_schema_last_record(schema, &fault);
        require(element != NULL && element->size > 0 && element->size <= PK_MAX_SIZE && !element->is_open);
        if (element->kind == PK_CTYPE_RECORD) {
            check_record(element, &fault);
        } else if (element->kind == PK_CTYPE_ARRAY) {
            require(element->element->kind == PK_CTYPE_SCALAR &&
                    pk_scalar_type(element->element->scalar) == PK_UINT32);
        } else {
            require(element->kind == PK_CTYPE_SCALAR || element->kind == PK_CTYPE_CHARS);
        }
    }
    pk_schema_free(schema);

    /* Once more with one allocation refused, which must neither leak nor pass unnoticed. */
    allocations = 0;
    failing_allocation = needed == 0 ? 0 : 1 + length % needed;
    require(pk_numpy_type_read(&allocator, text, length, 0, &fault) == NULL);
    failing_allocation = 0;
}

static void check_header(const char *text, size_t length)
{
    pk_npy_header header;
    if (pk_npy_read_header(text, length, &header) != NULL) {
        return;
    }
    require(header.count <= PK_MAX_SIZE && header.shape.dimensions <= PK_NPY_MAX_DIMENSIONS);
    require(text <= header.type.cursor && header.type.cursor < header.type.end &&
            header.type.end <= text + length);
    check_type(header.type.cursor, (size_t)(header.type.end - header.type.cursor));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    size_t offset = 0;
    size_t length = 0;
    if (pk_npy_find_header(data, size, &offset, &length) == NULL) {
        require(offset <= size && length <= size - offset);
        check_header(text + offset, length);
    }
    check_header(text, size);
    check_type(text, size);
    return 0;
}
