#include "library/library_classes.h"

#include "engine/globals.h"

#define COPY_COUNT 32

/* The last copy is the shared one. They borrow the original's tables, and are in none of PHP's own. */
static zend_class_entry copies[COPY_COUNT];

void pk_copy_library_class(zend_class_entry *original)
{
    for (size_t i = 0; i < COPY_COUNT; i++) {
        copies[i] = *original;
        copies[i].parent = original;
    }
}

zend_class_entry *pk_class_for_declarations(const zend_string *declarations)
{
    if (!PACKED_G(library_classes)) {
        ALLOC_HASHTABLE(PACKED_G(library_classes));
        zend_hash_init(PACKED_G(library_classes), 0, NULL, NULL, false);
    }
    HashTable *classes = PACKED_G(library_classes);
    zend_class_entry *known = zend_hash_str_find_ptr(classes, ZSTR_VAL(declarations), ZSTR_LEN(declarations));
    uint32_t count = zend_hash_num_elements(classes);
    if (known || count == COPY_COUNT) {
        return known ? known : &copies[COPY_COUNT - 1];
    }
    return zend_hash_str_add_new_ptr(classes, ZSTR_VAL(declarations), ZSTR_LEN(declarations),
                                     count == 0 ? copies[0].parent : &copies[count - 1]);
}

bool pk_is_shared_library_class(const zend_class_entry *class_entry)
{
    return class_entry == &copies[COPY_COUNT - 1];
}

void pk_forget_library_classes(void)
{
    if (PACKED_G(library_classes)) {
        zend_hash_destroy(PACKED_G(library_classes));
        FREE_HASHTABLE(PACKED_G(library_classes));
        PACKED_G(library_classes) = NULL;
    }
}
