/* Packed\Uint64. */
#ifndef PK_ENGINE_UINT64_H
#define PK_ENGINE_UINT64_H

#include "engine/compat.h"

extern zend_class_entry *pk_uint64_ce;

void pk_register_uint64(void);

/* Gives 0 unless the text is the digits of a uint64. */
uint64_t pk_parse_uint64(const zend_string *text, uint64_t *value);
zend_string *pk_format_uint64(uint64_t value);

#endif
