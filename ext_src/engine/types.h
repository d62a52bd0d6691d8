/* Declared types of parameters, results and properties. */
#ifndef PK_ENGINE_TYPES_H
#define PK_ENGINE_TYPES_H

#include "engine/compat.h"

/*
 * Whether a type, declared in `scope`, names a class that `given` is or derives from. It loads no class, and
 * says no where only the engine can tell.
 */
bool pk_type_names_class(zend_type type, const zend_class_entry *scope, const zend_class_entry *given);

#endif
