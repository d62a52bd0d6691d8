/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: cfb7519024e65b0ec08bd049af3d15b679c13d31 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Packed_IntMap___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, capacity, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_IntMap_add, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, delta, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_IntMap_clear, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_IntMap_keys, 0, 0, Packed\\Int64Array, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_IntMap_values arginfo_class_Packed_IntMap_keys

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_IntMap_toArray, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_IntMap_count, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_IntMap_getIterator, 0, 0, Iterator, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_IntMap_offsetExists, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_IntMap_offsetGet, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_IntMap_offsetSet, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_IntMap_offsetUnset, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_IntMap_jsonSerialize, 0, 0, stdClass, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_IntMap___serialize arginfo_class_Packed_IntMap_toArray

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_IntMap___unserialize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_IntMap, __construct);
ZEND_METHOD(Packed_IntMap, add);
ZEND_METHOD(Packed_IntMap, clear);
ZEND_METHOD(Packed_IntMap, keys);
ZEND_METHOD(Packed_IntMap, values);
ZEND_METHOD(Packed_IntMap, toArray);
ZEND_METHOD(Packed_TypedArray, count);
ZEND_METHOD(Packed_TypedArray, getIterator);
ZEND_METHOD(Packed_TypedArray, offsetExists);
ZEND_METHOD(Packed_TypedArray, offsetGet);
ZEND_METHOD(Packed_TypedArray, offsetSet);
ZEND_METHOD(Packed_TypedArray, offsetUnset);
ZEND_METHOD(Packed_IntMap, jsonSerialize);
ZEND_METHOD(Packed_IntMap, __serialize);
ZEND_METHOD(Packed_IntMap, __unserialize);


static const zend_function_entry class_Packed_IntMap_methods[] = {
	ZEND_ME(Packed_IntMap, __construct, arginfo_class_Packed_IntMap___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_IntMap, add, arginfo_class_Packed_IntMap_add, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_IntMap, clear, arginfo_class_Packed_IntMap_clear, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_IntMap, keys, arginfo_class_Packed_IntMap_keys, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_IntMap, values, arginfo_class_Packed_IntMap_values, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_IntMap, toArray, arginfo_class_Packed_IntMap_toArray, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, count, count, arginfo_class_Packed_IntMap_count, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, getIterator, getIterator, arginfo_class_Packed_IntMap_getIterator, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetExists, offsetExists, arginfo_class_Packed_IntMap_offsetExists, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetGet, offsetGet, arginfo_class_Packed_IntMap_offsetGet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetSet, offsetSet, arginfo_class_Packed_IntMap_offsetSet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetUnset, offsetUnset, arginfo_class_Packed_IntMap_offsetUnset, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_IntMap, jsonSerialize, arginfo_class_Packed_IntMap_jsonSerialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_IntMap, __serialize, arginfo_class_Packed_IntMap___serialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_IntMap, __unserialize, arginfo_class_Packed_IntMap___unserialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_IntMap(zend_class_entry *class_entry_ArrayAccess, zend_class_entry *class_entry_IteratorAggregate, zend_class_entry *class_entry_Countable, zend_class_entry *class_entry_JsonSerializable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "IntMap", class_Packed_IntMap_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;
	zend_class_implements(class_entry, 4, class_entry_ArrayAccess, class_entry_IteratorAggregate, class_entry_Countable, class_entry_JsonSerializable);

	return class_entry;
}
