/*
 * The members that are more than a type at an offset: bit-fields, and flexible arrays, whose length
 * depends on the bytes. `record` is where their record starts, and `room` how many bytes it may take.
 */
#ifndef PK_LAYOUTS_MEMBER_H
#define PK_LAYOUTS_MEMBER_H

#include "engine/place.h"
#include "layouts/scope.h"

/* The value of an integer or bool member, whether or not it is a bit-field. */
int64_t pk_member_load_int(const pk_member *member, const uint8_t *record);
/* Only for a bit-field or an integer. The value must fit. */
void pk_member_store_int(const pk_member *member, uint8_t *record, int64_t value);

void pk_bit_field_read(const pk_member *member, const uint8_t *record, zval *result);

/* Converts a value for such a member by the rules for writes, which can run an error handler. */
bool pk_member_int_from_value(const pk_member *member, zval *value, const pk_place *place, int64_t *result);

PK_INLINE bool pk_is_flexible(const pk_ctype *type)
{
    return type->is_open && type->kind != PK_CTYPE_RECORD;
}

PK_INLINE size_t pk_flexible_element_size(const pk_ctype *flexible)
{
    return flexible->kind == PK_CTYPE_ARRAY ? flexible->element->size : 1;
}

/* A flexible type with its length filled in. The size must have been checked. */
pk_ctype pk_flexible_with_count(const pk_ctype *flexible, size_t count);

/* The room of a member that is a record. */
PK_INLINE size_t pk_member_room(const pk_member *member, size_t room)
{
    return member->type->is_open ? room - member->offset : member->type->size;
}

/*
 * A member's type in these very bytes: a flexible one is completed in `scratch`. Throws a
 * DecodeException and returns NULL if the bytes do not hold what its count says.
 */
const pk_ctype *pk_member_type(const pk_ctype *owner, const pk_member *member, const uint8_t *record,
                               size_t room, pk_ctype *scratch);

/* The size of a value with its flexible members. Fails as pk_member_type() does. */
bool pk_real_size(const pk_ctype *type, const uint8_t *at, size_t room, size_t *size);

/* The same, but it never fails: a count that is unsound takes all the room. */
size_t pk_occupied_size(const pk_ctype *record, const uint8_t *at, size_t room);

#define PK_ALL_REMAINING SIZE_MAX

/*
 * The size that a record's counts claim, read from its first type->size bytes alone; PK_ALL_REMAINING if a
 * member has no count. Throws a DecodeException and returns false for a negative or absurd count.
 */
bool pk_claimed_size(const pk_ctype *type, const uint8_t *at, size_t *size);

/*
 * False if `count` values of a type, with `room` bytes each, hold far more values than bytes. Unions can, and
 * walking those would take time that their size does not bound. The second throws too.
 */
bool pk_is_walkable(const pk_ctype *type, size_t count, size_t room);
bool pk_require_walkable(const pk_ctype *type, size_t count, size_t room);

#endif
