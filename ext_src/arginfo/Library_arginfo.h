/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: ed6bdfbc2b092956a1ce1498b9c50e5b003e64b1 */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Library_open, 0, 2, Packed\\Library, 0)
	ZEND_ARG_TYPE_INFO(0, library, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, declarations, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Library_schemaOf, 0, 1, Packed\\Schema, 0)
	ZEND_ARG_OBJ_INFO(0, library, Packed\\Library, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Library_errnoOf, 0, 1, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO(0, library, Packed\\Library, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Library, open);
ZEND_METHOD(Packed_Library, schemaOf);
ZEND_METHOD(Packed_Library, errnoOf);


static const zend_function_entry class_Packed_Library_methods[] = {
	ZEND_ME(Packed_Library, open, arginfo_class_Packed_Library_open, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Library, schemaOf, arginfo_class_Packed_Library_schemaOf, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Library, errnoOf, arginfo_class_Packed_Library_errnoOf, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Library(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Library", class_Packed_Library_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
