/* Finding declared properties, of objects and of classes. */
#ifndef PK_COMPILE_TRANSLATE_PROPERTIES_H
#define PK_COMPILE_TRANSLATE_PROPERTIES_H

#include "compile/translate/operands.h"

/*
 * The property that the opcode names, if it is a declared one. For writing, `property_info` gets the engine's
 * description of it; a property that only some code may write makes a guard fail.
 */
bool pk_find_property(pk_translator *t, const pk_php_value *object, pk_address *address,
                      pk_ref *property_info);
bool pk_find_static_property(pk_translator *t, pk_address *address, pk_ref *property_info);

/* The same for a typed property that is about to get its first value. Call the second after that. */
bool pk_find_blank_property(pk_translator *t, const pk_php_value *object, pk_address *address,
                            pk_ref *property_info);
void pk_mark_initialised(pk_translator *t, pk_address property);

pk_address pk_property_address(pk_ref object, uint32_t offset);

#endif
