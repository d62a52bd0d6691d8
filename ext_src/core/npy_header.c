#include "core/npy_header.h"

#include "core/access.h"
#include "core/size.h"

#define VERSION_SIZE 2

const char *pk_npy_find_header(const uint8_t *file, size_t size, size_t *offset, size_t *length)
{
    if (size < PK_NPY_MAX_PREAMBLE_SIZE || memcmp(file, PK_NPY_MAGIC, PK_NPY_MAGIC_SIZE) != 0) {
        return size >= 2 && file[0] == 'P' && file[1] == 'K'
                   ? "it is a zip archive such as .npz: use Npz::open()"
                   : "it does not start as a .npy file does";
    }
    const uint8_t *version = file + PK_NPY_MAGIC_SIZE;
    if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
        return "its format version is not 1.0, 2.0 or 3.0";
    }
    size_t width = version[0] == 1 ? 2 : 4;
    *offset = PK_NPY_MAGIC_SIZE + VERSION_SIZE + width;
    *length = pk_load_bits(width, PK_LITTLE, version + VERSION_SIZE);
    if (!pk_range_fits(*offset, *length, size)) {
        return "the file ends within its header";
    }
    return *length > PK_NPY_MAX_HEADER_SIZE ? "its header is larger than 1 MiB" : NULL;
}

bool pk_npy_count(const pk_npy_shape *shape, size_t *count)
{
    *count = 1;
    for (size_t i = 0; i < shape->dimensions; i++) {
        if (!pk_size_multiply(*count, shape->lengths[i], count)) {
            return false;
        }
    }
    return true;
}

enum {
    HAS_TYPE = 1,
    HAS_ORDER = 2,
    HAS_SHAPE = 4,
    HAS_ALL = 7
};

/* Returns the entry's flag, or 0 if it is malformed or unknown. */
static unsigned read_entry(pk_python_text *text, pk_npy_header *header)
{
    pk_python_text key;
    if (!pk_python_string(text, &key) || !pk_python_accept(text, ":")) {
        return 0;
    }
    if (pk_python_text_is(key, "descr")) {
        return pk_python_skip(text, &header->type) ? HAS_TYPE : 0;
    }
    if (pk_python_text_is(key, "fortran_order")) {
        header->is_fortran = pk_python_accept(text, "True");
        return header->is_fortran || pk_python_accept(text, "False") ? HAS_ORDER : 0;
    }
    return pk_python_text_is(key, "shape") && pk_python_shape(text, &header->shape) ? HAS_SHAPE : 0;
}

const char *pk_npy_read_header(const char *text, size_t length, pk_npy_header *header)
{
    const char *malformed = "its header is not a dictionary of a valid descr, fortran_order and shape";
    pk_python_text rest = {text, text + length};
    unsigned seen = 0;
    if (!pk_python_accept(&rest, "{")) {
        return malformed;
    }
    while (!pk_python_accept(&rest, "}")) {
        unsigned entry = read_entry(&rest, header);
        if (entry == 0 || (seen & entry) || (!pk_python_accept(&rest, ",") && pk_python_peek(&rest) != '}')) {
            return malformed;
        }
        seen |= entry;
    }
    pk_python_peek(&rest);
    if (seen != HAS_ALL || rest.cursor != rest.end) {
        return malformed;
    }

    return pk_npy_count(&header->shape, &header->count) ? NULL : "its shape is too large";
}
