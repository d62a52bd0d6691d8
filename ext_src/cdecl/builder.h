/*
 * The only way to make a pk_ctype, and so the one place where the guarantees of ctype.h are checked.
 * A type that would break one is reported at the given place.
 */
#ifndef PK_CDECL_BUILDER_H
#define PK_CDECL_BUILDER_H

#include "cdecl/map.h"
#include "core/ctype.h"

/* A flexible member whose counter may not have been appended yet. */
typedef struct pk_pending_count {
    size_t member;
    pk_slice counter;
    pk_location place;
} pk_pending_count;

/* A record under construction. Start with all zeros. */
typedef struct pk_record_builder {
    pk_member *members;
    size_t member_count;
    pk_map names; /* size_t: the index of the member */
    pk_pending_count *pending;
    size_t pending_count;
    bool is_open;
    bool has_bit_fields;
    size_t extent; /* where the last byte of any member ends */
    uint32_t depth;
    uint32_t weight;
} pk_record_builder;

/* What a record has besides its members. */
typedef struct pk_record_shape {
    pk_slice name;
    bool is_union;
    size_t size;
    size_t alignment;
} pk_record_shape;

/* Reports that a type is too large unless it `fits`, which is also the result. */
bool pk_check_size(pk_context *context, pk_location place, bool fits);

/* For notations in which a member's name must be an identifier, as a record's always must. */
bool pk_check_identifier(pk_context *context, pk_location place, pk_slice name);

/* Refuses an alignment that GCC would. */
bool pk_check_alignment(pk_context *context, pk_location place, size_t alignment);

/* `kind` is PK_CTYPE_CHARS, PK_CTYPE_CSTRING or PK_CTYPE_SSTRING. */
const pk_ctype *pk_build_string(pk_context *context, pk_location place, pk_ctype_kind kind, size_t size);

/* An array of `count` elements. */
const pk_ctype *pk_build_array(pk_context *context, pk_location place, const pk_ctype *element, size_t count);

/* The flexible form of an array or a string of length 0. */
const pk_ctype *pk_build_flexible(pk_context *context, pk_location place, const pk_ctype *empty);

/* A record as an aligned typedef sees it. */
const pk_ctype *pk_build_realigned(pk_context *context, pk_location place, const pk_ctype *record,
                                   size_t alignment);

/*
 * Appends `member` under a copy of `name`. `counter` names the member that counts its elements, or is empty.
 */
bool pk_build_member(pk_context *context, pk_location place, pk_record_builder *builder, pk_slice name,
                     pk_member member, pk_slice counter);

/* The record of the members appended so far. */
const pk_ctype *pk_build_record(pk_context *context, pk_location place, const pk_record_builder *builder,
                                const pk_record_shape *shape);

#endif
