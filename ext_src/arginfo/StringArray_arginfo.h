/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 6c827f6628b29129ca147d7ef677f50de2435194 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Packed_StringArray___construct, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StringArray_from, 0, 1, Packed\\StringArray, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, strings, Traversable, MAY_BE_ARRAY, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StringArray_view, 0, 2, Packed\\StringArray, 0)
	ZEND_ARG_OBJ_INFO(0, offsets, Packed\\TypedArray, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StringArray_offsets, 0, 0, Packed\\TypedArray, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StringArray_buffer, 0, 0, Packed\\Buffer, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StringArray_toArray, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StringArray_take, 0, 1, Packed\\StringArray, 0)
	ZEND_ARG_OBJ_INFO(0, indexes, Packed\\TypedArray, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StringArray_argsort, 0, 0, Packed\\\125int32Array, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StringArray_indexOf, 0, 1, IS_LONG, 1)
	ZEND_ARG_TYPE_INFO(0, value, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, from, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StringArray_count, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_StringArray_getIterator, 0, 0, Iterator, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StringArray_offsetExists, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StringArray_offsetGet, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StringArray_offsetSet, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StringArray_offsetUnset, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_StringArray_jsonSerialize arginfo_class_Packed_StringArray_toArray

#define arginfo_class_Packed_StringArray___serialize arginfo_class_Packed_StringArray_toArray

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_StringArray___unserialize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_StringArray, __construct);
ZEND_METHOD(Packed_StringArray, from);
ZEND_METHOD(Packed_StringArray, view);
ZEND_METHOD(Packed_StringArray, offsets);
ZEND_METHOD(Packed_StringArray, buffer);
ZEND_METHOD(Packed_StringArray, toArray);
ZEND_METHOD(Packed_StringArray, take);
ZEND_METHOD(Packed_StringArray, argsort);
ZEND_METHOD(Packed_StringArray, indexOf);
ZEND_METHOD(Packed_TypedArray, count);
ZEND_METHOD(Packed_TypedArray, getIterator);
ZEND_METHOD(Packed_TypedArray, offsetExists);
ZEND_METHOD(Packed_TypedArray, offsetGet);
ZEND_METHOD(Packed_TypedArray, offsetSet);
ZEND_METHOD(Packed_TypedArray, offsetUnset);
ZEND_METHOD(Packed_StringArray, __serialize);
ZEND_METHOD(Packed_StringArray, __unserialize);


static const zend_function_entry class_Packed_StringArray_methods[] = {
	ZEND_ME(Packed_StringArray, __construct, arginfo_class_Packed_StringArray___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StringArray, from, arginfo_class_Packed_StringArray_from, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_StringArray, view, arginfo_class_Packed_StringArray_view, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_StringArray, offsets, arginfo_class_Packed_StringArray_offsets, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StringArray, buffer, arginfo_class_Packed_StringArray_buffer, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StringArray, toArray, arginfo_class_Packed_StringArray_toArray, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StringArray, take, arginfo_class_Packed_StringArray_take, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StringArray, argsort, arginfo_class_Packed_StringArray_argsort, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StringArray, indexOf, arginfo_class_Packed_StringArray_indexOf, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, count, count, arginfo_class_Packed_StringArray_count, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, getIterator, getIterator, arginfo_class_Packed_StringArray_getIterator, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetExists, offsetExists, arginfo_class_Packed_StringArray_offsetExists, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetGet, offsetGet, arginfo_class_Packed_StringArray_offsetGet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetSet, offsetSet, arginfo_class_Packed_StringArray_offsetSet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetUnset, offsetUnset, arginfo_class_Packed_StringArray_offsetUnset, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_StringArray, jsonSerialize, toArray, arginfo_class_Packed_StringArray_jsonSerialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StringArray, __serialize, arginfo_class_Packed_StringArray___serialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_StringArray, __unserialize, arginfo_class_Packed_StringArray___unserialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_StringArray(zend_class_entry *class_entry_ArrayAccess, zend_class_entry *class_entry_IteratorAggregate, zend_class_entry *class_entry_Countable, zend_class_entry *class_entry_JsonSerializable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "StringArray", class_Packed_StringArray_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;
	zend_class_implements(class_entry, 4, class_entry_ArrayAccess, class_entry_IteratorAggregate, class_entry_Countable, class_entry_JsonSerializable);

	return class_entry;
}
