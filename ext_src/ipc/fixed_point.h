/* Arrow's decimals: integers of 4 to 32 bytes in two's complement, and a scale that places the point. */
#ifndef PK_IPC_FIXED_POINT_H
#define PK_IPC_FIXED_POINT_H

#include "ipc/column_type.h"

#define PK_MAX_DECIMAL_WIDTH 32

/* Lowest limb first. It holds any sum of PK_MAX_SIZE decimals. */
typedef struct pk_fixed_point {
    uint32_t limbs[10];
} pk_fixed_point;

pk_fixed_point pk_load_fixed_point(pk_text bytes);
void pk_add_fixed_point(pk_fixed_point *sum, pk_fixed_point term);

/* Of two decimals of one type: below, at or above 0. */
int pk_compare_decimals(pk_text left, pk_text right);

#define PK_DECIMAL_TEXT_SIZE (PK_MAX_DECIMAL_SCALE + 112)

/* Exact text such as "-0.05", which lies somewhere in `room` and is followed by a NUL. */
pk_text pk_spell_fixed_point(pk_fixed_point number, int32_t scale, char room[PK_DECIMAL_TEXT_SIZE]);

/* Returns false unless the text is such a number, and the type holds it exactly. */
bool pk_parse_fixed_point(pk_text text, const pk_column_type *type, uint8_t bytes[PK_MAX_DECIMAL_WIDTH]);

#endif
