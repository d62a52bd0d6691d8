/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: fd8300ebeffbc0cdbc7f052e2d53aa7b08b79638 */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Layout_parse, 0, 1, Packed\\Layout, 0)
	ZEND_ARG_TYPE_INFO(0, source, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, target, Packed\\Target, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Layout_fields, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Layout_offsetOf, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Layout_view, 0, 1, Packed\\Struct, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, offset, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Layout_viewArray, 0, 1, Packed\\StructArray, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, offset, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, count, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stride, IS_LONG, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Layout_new, 0, 0, Packed\\Struct, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, values, IS_ARRAY, 0, "[]")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Layout_newArray, 0, 0, Packed\\StructArray, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, count, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Layout_decode, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, offset, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Layout_decodeAs, 0, 2, IS_OBJECT, 0)
	ZEND_ARG_TYPE_INFO(0, class, IS_STRING, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, offset, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Layout_encode, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, values, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Layout___serialize arginfo_class_Packed_Layout_fields

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Layout___unserialize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Layout, parse);
ZEND_METHOD(Packed_Layout, fields);
ZEND_METHOD(Packed_Layout, offsetOf);
ZEND_METHOD(Packed_Layout, view);
ZEND_METHOD(Packed_Layout, viewArray);
ZEND_METHOD(Packed_Layout, new);
ZEND_METHOD(Packed_Layout, newArray);
ZEND_METHOD(Packed_Layout, decode);
ZEND_METHOD(Packed_Layout, decodeAs);
ZEND_METHOD(Packed_Layout, encode);
ZEND_METHOD(Packed_Layout, __serialize);
ZEND_METHOD(Packed_Layout, __unserialize);


static const zend_function_entry class_Packed_Layout_methods[] = {
	ZEND_ME(Packed_Layout, parse, arginfo_class_Packed_Layout_parse, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Layout, fields, arginfo_class_Packed_Layout_fields, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, offsetOf, arginfo_class_Packed_Layout_offsetOf, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, view, arginfo_class_Packed_Layout_view, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, viewArray, arginfo_class_Packed_Layout_viewArray, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, new, arginfo_class_Packed_Layout_new, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, newArray, arginfo_class_Packed_Layout_newArray, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, decode, arginfo_class_Packed_Layout_decode, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, decodeAs, arginfo_class_Packed_Layout_decodeAs, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, encode, arginfo_class_Packed_Layout_encode, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, __serialize, arginfo_class_Packed_Layout___serialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Layout, __unserialize, arginfo_class_Packed_Layout___unserialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Layout(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Layout", class_Packed_Layout_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval property_name_default_value;
	ZVAL_UNDEF(&property_name_default_value);
	zend_string *property_name_name = zend_string_init("name", sizeof("name") - 1, 1);
	zend_declare_typed_property(class_entry, property_name_name, &property_name_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_name_name);

	zval property_size_default_value;
	ZVAL_UNDEF(&property_size_default_value);
	zend_string *property_size_name = zend_string_init("size", sizeof("size") - 1, 1);
	zend_declare_typed_property(class_entry, property_size_name, &property_size_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_size_name);

	zval property_alignment_default_value;
	ZVAL_UNDEF(&property_alignment_default_value);
	zend_string *property_alignment_name = zend_string_init("alignment", sizeof("alignment") - 1, 1);
	zend_declare_typed_property(class_entry, property_alignment_name, &property_alignment_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_alignment_name);

	return class_entry;
}
