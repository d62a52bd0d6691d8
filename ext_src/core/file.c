#include "core/file.h"

bool pk_write_pieces(pk_file_writer *writer, void *pieces)
{
    uint64_t position = 0;
    for (const pk_file_piece *piece = pieces; piece->bytes; piece++) {
        if (!pk_file_write(writer, position, piece->bytes, piece->size)) {
            return false;
        }
        position += piece->size;
    }
    return true;
}
