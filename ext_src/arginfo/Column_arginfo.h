/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: ab6d51a6f7394c1835bbee6e53f94c21136ad68e */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Column_from, 0, 2, Packed\\Column, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, values, Traversable, MAY_BE_ARRAY, NULL)
	ZEND_ARG_TYPE_INFO(0, type, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Column_nullCount, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_TYPE_MASK_EX(arginfo_class_Packed_Column_values, 0, 0, Packed\\TypedArray|Packed\\StringArray, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_class_Packed_Column_sum, 0, 0, MAY_BE_LONG|MAY_BE_DOUBLE)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_class_Packed_Column_min, 0, 0, MAY_BE_BOOL|MAY_BE_LONG|MAY_BE_DOUBLE|MAY_BE_STRING|MAY_BE_NULL)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Column_max arginfo_class_Packed_Column_min

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Column_take, 0, 1, Packed\\Column, 0)
	ZEND_ARG_OBJ_INFO(0, indexes, Packed\\TypedArray, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Column_toArray, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Column_count arginfo_class_Packed_Column_nullCount

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Column_getIterator, 0, 0, Iterator, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Column_offsetExists, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_class_Packed_Column_offsetGet, 0, 1, MAY_BE_BOOL|MAY_BE_LONG|MAY_BE_DOUBLE|MAY_BE_STRING|MAY_BE_NULL)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Column_offsetSet, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Column_offsetUnset, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Column_jsonSerialize arginfo_class_Packed_Column_toArray

#define arginfo_class_Packed_Column___serialize arginfo_class_Packed_Column_toArray

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Column___unserialize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Column, from);
ZEND_METHOD(Packed_Column, nullCount);
ZEND_METHOD(Packed_Column, values);
ZEND_METHOD(Packed_Column, sum);
ZEND_METHOD(Packed_Column, min);
ZEND_METHOD(Packed_Column, max);
ZEND_METHOD(Packed_Column, take);
ZEND_METHOD(Packed_Column, toArray);
ZEND_METHOD(Packed_TypedArray, count);
ZEND_METHOD(Packed_TypedArray, getIterator);
ZEND_METHOD(Packed_TypedArray, offsetExists);
ZEND_METHOD(Packed_TypedArray, offsetGet);
ZEND_METHOD(Packed_TypedArray, offsetSet);
ZEND_METHOD(Packed_TypedArray, offsetUnset);
ZEND_METHOD(Packed_Column, __serialize);
ZEND_METHOD(Packed_Column, __unserialize);


static const zend_function_entry class_Packed_Column_methods[] = {
	ZEND_ME(Packed_Column, from, arginfo_class_Packed_Column_from, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Column, nullCount, arginfo_class_Packed_Column_nullCount, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Column, values, arginfo_class_Packed_Column_values, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Column, sum, arginfo_class_Packed_Column_sum, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Column, min, arginfo_class_Packed_Column_min, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Column, max, arginfo_class_Packed_Column_max, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Column, take, arginfo_class_Packed_Column_take, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Column, toArray, arginfo_class_Packed_Column_toArray, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, count, count, arginfo_class_Packed_Column_count, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, getIterator, getIterator, arginfo_class_Packed_Column_getIterator, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetExists, offsetExists, arginfo_class_Packed_Column_offsetExists, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetGet, offsetGet, arginfo_class_Packed_Column_offsetGet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetSet, offsetSet, arginfo_class_Packed_Column_offsetSet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetUnset, offsetUnset, arginfo_class_Packed_Column_offsetUnset, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_Column, jsonSerialize, toArray, arginfo_class_Packed_Column_jsonSerialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Column, __serialize, arginfo_class_Packed_Column___serialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Column, __unserialize, arginfo_class_Packed_Column___unserialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Column(zend_class_entry *class_entry_ArrayAccess, zend_class_entry *class_entry_IteratorAggregate, zend_class_entry *class_entry_Countable, zend_class_entry *class_entry_JsonSerializable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Column", class_Packed_Column_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;
	zend_class_implements(class_entry, 4, class_entry_ArrayAccess, class_entry_IteratorAggregate, class_entry_Countable, class_entry_JsonSerializable);

	zval property_type_default_value;
	ZVAL_UNDEF(&property_type_default_value);
	zend_string *property_type_name = zend_string_init("type", sizeof("type") - 1, 1);
	zend_declare_typed_property(class_entry, property_type_name, &property_type_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_type_name);

	return class_entry;
}
