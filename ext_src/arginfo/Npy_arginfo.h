/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: c4c51aa61d00f0a77c6726d421119561bd588a05 */

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Npy_save, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, data, Packed\\TypedArray|Packed\\StructArray, 0, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, shape, IS_ARRAY, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Npy_open, 0, 1, Packed\\\116py, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, writable, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Npy, save);
ZEND_METHOD(Packed_Npy, open);


static const zend_function_entry class_Packed_Npy_methods[] = {
	ZEND_ME(Packed_Npy, save, arginfo_class_Packed_Npy_save, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Npy, open, arginfo_class_Packed_Npy_open, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Npy(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Npy", class_Packed_Npy_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	zend_string *property_data_class_Packed_TypedArray = zend_string_init("Packed\\TypedArray", sizeof("Packed\\TypedArray") - 1, 1);
	zend_string *property_data_class_Packed_StructArray = zend_string_init("Packed\\StructArray", sizeof("Packed\\StructArray") - 1, 1);
	zend_string *property_data_class_Packed_StringArray = zend_string_init("Packed\\StringArray", sizeof("Packed\\StringArray") - 1, 1);
	zend_type_list *property_data_type_list = malloc(ZEND_TYPE_LIST_SIZE(3));
	property_data_type_list->num_types = 3;
	property_data_type_list->types[0] = (zend_type) ZEND_TYPE_INIT_CLASS(property_data_class_Packed_TypedArray, 0, 0);
	property_data_type_list->types[1] = (zend_type) ZEND_TYPE_INIT_CLASS(property_data_class_Packed_StructArray, 0, 0);
	property_data_type_list->types[2] = (zend_type) ZEND_TYPE_INIT_CLASS(property_data_class_Packed_StringArray, 0, 0);
	zend_type property_data_type = ZEND_TYPE_INIT_UNION(property_data_type_list, 0);
	zval property_data_default_value;
	ZVAL_UNDEF(&property_data_default_value);
	zend_string *property_data_name = zend_string_init("data", sizeof("data") - 1, 1);
	zend_declare_typed_property(class_entry, property_data_name, &property_data_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, property_data_type);
	zend_string_release(property_data_name);

	zval property_shape_default_value;
	ZVAL_UNDEF(&property_shape_default_value);
	zend_string *property_shape_name = zend_string_init("shape", sizeof("shape") - 1, 1);
	zend_declare_typed_property(class_entry, property_shape_name, &property_shape_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_ARRAY));
	zend_string_release(property_shape_name);

	return class_entry;
}
