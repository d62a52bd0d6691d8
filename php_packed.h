#ifndef PHP_PACKED_H
#define PHP_PACKED_H

#define PHP_PACKED_VERSION "0.2.0"

extern zend_module_entry packed_module_entry;
#define phpext_packed_ptr &packed_module_entry

#endif
