/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 30a05eaebf1a6c27305ef9ac24c9a71f38ea874a */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Schema_parse, 0, 1, Packed\\Schema, 0)
	ZEND_ARG_TYPE_INFO(0, source, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, target, Packed\\Target, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Schema_layout, 0, 1, Packed\\Layout, 0)
	ZEND_ARG_TYPE_INFO(0, name, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Schema_constant, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, name, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Schema_names, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Schema_warnings arginfo_class_Packed_Schema_names


ZEND_METHOD(Packed_Schema, parse);
ZEND_METHOD(Packed_Schema, layout);
ZEND_METHOD(Packed_Schema, constant);
ZEND_METHOD(Packed_Schema, names);
ZEND_METHOD(Packed_Schema, warnings);


static const zend_function_entry class_Packed_Schema_methods[] = {
	ZEND_ME(Packed_Schema, parse, arginfo_class_Packed_Schema_parse, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Schema, layout, arginfo_class_Packed_Schema_layout, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Schema, constant, arginfo_class_Packed_Schema_constant, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Schema, names, arginfo_class_Packed_Schema_names, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Schema, warnings, arginfo_class_Packed_Schema_warnings, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Schema(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Schema", class_Packed_Schema_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
