/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: a7ca4e4a72623ca34acc373ee1b0c874ae0175bb */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StructArray_layout, 0, 0, Packed\\Layout, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StructArray_window, 0, 1, Packed\\StructArray, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, count, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, step, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StructArray_column, 0, 1, Packed\\TypedArray, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray_sortBy, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StructArray_argsort, 0, 1, Packed\\\125int32Array, 0)
	ZEND_ARG_TYPE_INFO(0, keys, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StructArray_strings, 0, 1, Packed\\StringArray, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray_swap, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, first, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, second, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StructArray_take, 0, 1, Packed\\StructArray, 0)
	ZEND_ARG_OBJ_INFO(0, indexes, Packed\\TypedArray, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray_resize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, count, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StructArray_buffer, 0, 0, Packed\\Buffer, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray_toBytes, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray_toArray, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray_count, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StructArray_getIterator, 0, 0, Iterator, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray_offsetExists, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StructArray_offsetGet, 0, 1, Packed\\Struct, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray_offsetSet, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray_offsetUnset, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_StructArray_jsonSerialize arginfo_class_Packed_StructArray_toArray

#define arginfo_class_Packed_StructArray___serialize arginfo_class_Packed_StructArray_toArray

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StructArray___unserialize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Struct, layout);
ZEND_METHOD(Packed_TypedArray, window);
ZEND_METHOD(Packed_StructArray, column);
ZEND_METHOD(Packed_StructArray, sortBy);
ZEND_METHOD(Packed_StructArray, argsort);
ZEND_METHOD(Packed_StructArray, strings);
ZEND_METHOD(Packed_StructArray, swap);
ZEND_METHOD(Packed_TypedArray, take);
ZEND_METHOD(Packed_TypedArray, resize);
ZEND_METHOD(Packed_TypedArray, buffer);
ZEND_METHOD(Packed_Buffer, toBytes);
ZEND_METHOD(Packed_TypedArray, toArray);
ZEND_METHOD(Packed_TypedArray, count);
ZEND_METHOD(Packed_TypedArray, getIterator);
ZEND_METHOD(Packed_TypedArray, offsetExists);
ZEND_METHOD(Packed_TypedArray, offsetGet);
ZEND_METHOD(Packed_TypedArray, offsetSet);
ZEND_METHOD(Packed_TypedArray, offsetUnset);
ZEND_METHOD(Packed_TypedArray, __serialize);
ZEND_METHOD(Packed_Struct, __unserialize);


static const zend_function_entry class_Packed_StructArray_methods[] = {
	ZEND_MALIAS(Packed_Struct, layout, layout, arginfo_class_Packed_StructArray_layout, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, window, window, arginfo_class_Packed_StructArray_window, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StructArray, column, arginfo_class_Packed_StructArray_column, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StructArray, sortBy, arginfo_class_Packed_StructArray_sortBy, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StructArray, argsort, arginfo_class_Packed_StructArray_argsort, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StructArray, strings, arginfo_class_Packed_StructArray_strings, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StructArray, swap, arginfo_class_Packed_StructArray_swap, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, take, take, arginfo_class_Packed_StructArray_take, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, resize, resize, arginfo_class_Packed_StructArray_resize, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, buffer, buffer, arginfo_class_Packed_StructArray_buffer, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_Buffer, toBytes, toBytes, arginfo_class_Packed_StructArray_toBytes, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, toArray, toArray, arginfo_class_Packed_StructArray_toArray, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, count, count, arginfo_class_Packed_StructArray_count, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, getIterator, getIterator, arginfo_class_Packed_StructArray_getIterator, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetExists, offsetExists, arginfo_class_Packed_StructArray_offsetExists, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetGet, offsetGet, arginfo_class_Packed_StructArray_offsetGet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetSet, offsetSet, arginfo_class_Packed_StructArray_offsetSet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetUnset, offsetUnset, arginfo_class_Packed_StructArray_offsetUnset, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, jsonSerialize, toArray, arginfo_class_Packed_StructArray_jsonSerialize, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, __serialize, __serialize, arginfo_class_Packed_StructArray___serialize, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_Struct, __unserialize, __unserialize, arginfo_class_Packed_StructArray___unserialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_StructArray(zend_class_entry *class_entry_ArrayAccess, zend_class_entry *class_entry_IteratorAggregate, zend_class_entry *class_entry_Countable, zend_class_entry *class_entry_JsonSerializable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "StructArray", class_Packed_StructArray_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;
	zend_class_implements(class_entry, 4, class_entry_ArrayAccess, class_entry_IteratorAggregate, class_entry_Countable, class_entry_JsonSerializable);

	return class_entry;
}
