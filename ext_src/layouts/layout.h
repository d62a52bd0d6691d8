/* Layout: the PHP object for a record type. */
#ifndef PK_LAYOUTS_LAYOUT_H
#define PK_LAYOUTS_LAYOUT_H

#include "layouts/scope.h"

typedef struct pk_layout_holder {
    pk_layout *layout;
    zend_object std;
} pk_layout_holder;

extern zend_class_entry *pk_layout_ce;

void pk_register_layout(void);

/* A reference to the layout's object: the same one for as long as the program holds it. */
zend_object *pk_layout_object(pk_layout *layout);

/* The layout in a Layout object. Throws and returns NULL if unserialize() has not initialised it yet. */
pk_layout *pk_layout_of(zend_object *object);

/* Initialises a Layout object, retaining the layout's scope. Throws if that was done before. */
void pk_layout_attach(zend_object *object, pk_layout *layout);

/* Throws a ValueError and returns false for a record that has no fixed size, or takes no bytes. */
bool pk_require_array_element(const pk_ctype *record);

#endif
