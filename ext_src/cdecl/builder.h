/*
 * The only way to make a pk_ctype, and so the one place where the guarantees of ctype.h are checked.
 * A type that would break one is reported at the given place.
 */
#ifndef PK_CDECL_BUILDER_H
#define PK_CDECL_BUILDER_H

#include "cdecl/ctype.h"
#include "cdecl/map.h"

/* A record under construction. Start with all zeros. */
typedef struct pk_record_builder {
    pk_member *members;
    size_t member_count;
    pk_map names;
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

/* `kind` is PK_CTYPE_CHARS or PK_CTYPE_CSTRING. */
const pk_ctype *pk_build_string(pk_context *context, pk_place place, pk_ctype_kind kind, size_t size);

/* An array of `count` elements. */
const pk_ctype *pk_build_array(pk_context *context, pk_place place, const pk_ctype *element, size_t count);

/* Appends a member. The name is copied. */
bool pk_build_member(pk_context *context, pk_place place, pk_record_builder *builder, pk_slice name,
                     const pk_ctype *type, size_t offset);

/* The record of the members appended so far. */
const pk_ctype *pk_build_record(pk_context *context, pk_place place, const pk_record_builder *builder,
                                const pk_record_shape *shape);

#endif
