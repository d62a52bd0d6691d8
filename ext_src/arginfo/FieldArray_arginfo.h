/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 626ae109f0ef5e782435da538ebc98f26e128c02 */

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_FieldArray_toArray, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_FieldArray_count, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_FieldArray_getIterator, 0, 0, Iterator, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_FieldArray_offsetExists, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_FieldArray_offsetGet, 0, 1, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_FieldArray_offsetSet, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_FieldArray_offsetUnset, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_FieldArray_jsonSerialize arginfo_class_Packed_FieldArray_toArray


ZEND_METHOD(Packed_TypedArray, toArray);
ZEND_METHOD(Packed_TypedArray, count);
ZEND_METHOD(Packed_TypedArray, getIterator);
ZEND_METHOD(Packed_TypedArray, offsetExists);
ZEND_METHOD(Packed_TypedArray, offsetGet);
ZEND_METHOD(Packed_TypedArray, offsetSet);
ZEND_METHOD(Packed_TypedArray, offsetUnset);


static const zend_function_entry class_Packed_FieldArray_methods[] = {
	ZEND_MALIAS(Packed_TypedArray, toArray, toArray, arginfo_class_Packed_FieldArray_toArray, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, count, count, arginfo_class_Packed_FieldArray_count, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, getIterator, getIterator, arginfo_class_Packed_FieldArray_getIterator, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetExists, offsetExists, arginfo_class_Packed_FieldArray_offsetExists, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetGet, offsetGet, arginfo_class_Packed_FieldArray_offsetGet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetSet, offsetSet, arginfo_class_Packed_FieldArray_offsetSet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetUnset, offsetUnset, arginfo_class_Packed_FieldArray_offsetUnset, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, jsonSerialize, toArray, arginfo_class_Packed_FieldArray_jsonSerialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_FieldArray(zend_class_entry *class_entry_ArrayAccess, zend_class_entry *class_entry_IteratorAggregate, zend_class_entry *class_entry_Countable, zend_class_entry *class_entry_JsonSerializable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "FieldArray", class_Packed_FieldArray_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
	zend_class_implements(class_entry, 4, class_entry_ArrayAccess, class_entry_IteratorAggregate, class_entry_Countable, class_entry_JsonSerializable);

	return class_entry;
}
