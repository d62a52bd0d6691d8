#include "engine/endian.h"

#include "arginfo/Endian_arginfo.h"

zend_class_entry *pk_endian_ce;

void pk_register_endian(void)
{
    pk_endian_ce = register_class_Packed_Endian();
}
