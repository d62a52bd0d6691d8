/* Struct: one record, whose fields are properties. */
#ifndef PK_CLASSES_STRUCT_H
#define PK_CLASSES_STRUCT_H

#include "classes/view.h"

extern zend_class_entry *pk_struct_ce;

void pk_register_struct(void);

/* Takes over one reference to the storage. */
zend_object *pk_struct_new(pk_layout *layout, pk_storage *storage, size_t position, size_t room);

/* Whether no PHP code can see a spare any longer, so that it may stand for another record. */
PK_INLINE bool pk_spare_is_free(const pk_view *spare)
{
    return PK_LIKELY(spare) && GC_REFCOUNT(&spare->std) == 1 &&
           PK_LIKELY(!(GC_FLAGS(&spare->std) & IS_OBJ_WEAKLY_REFERENCED));
}

PK_INLINE zend_object *pk_spare_lend(pk_view *spare, size_t position)
{
    spare->span.offset = position;
    GC_ADDREF(&spare->std);
    return &spare->std;
}

/*
 * A Struct for a record within `parent`. Making an object costs more than reading several fields, so
 * the parent keeps two and reuses them: one for the variable that holds the last, one for the next.
 */
zend_object *pk_struct_lend(pk_view *parent, const pk_ctype *record, size_t position, size_t room);

#endif
