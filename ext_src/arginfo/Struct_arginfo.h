/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 1bc6604ccf86e0c589183d81fcc037353e1e2dfa */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Struct_layout, 0, 0, Packed\\Layout, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Struct_toArray, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Struct_toBytes, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Struct_count, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Struct_buffer, 0, 0, Packed\\Buffer, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Struct_getIterator, 0, 0, Iterator, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Struct_jsonSerialize arginfo_class_Packed_Struct_toArray

#define arginfo_class_Packed_Struct___serialize arginfo_class_Packed_Struct_toArray

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Struct___unserialize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Struct, layout);
ZEND_METHOD(Packed_Struct, toArray);
ZEND_METHOD(Packed_Buffer, toBytes);
ZEND_METHOD(Packed_TypedArray, count);
ZEND_METHOD(Packed_TypedArray, buffer);
ZEND_METHOD(Packed_TypedArray, getIterator);
ZEND_METHOD(Packed_TypedArray, __serialize);
ZEND_METHOD(Packed_Struct, __unserialize);


static const zend_function_entry class_Packed_Struct_methods[] = {
	ZEND_ME(Packed_Struct, layout, arginfo_class_Packed_Struct_layout, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Struct, toArray, arginfo_class_Packed_Struct_toArray, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_Buffer, toBytes, toBytes, arginfo_class_Packed_Struct_toBytes, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, count, count, arginfo_class_Packed_Struct_count, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, buffer, buffer, arginfo_class_Packed_Struct_buffer, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, getIterator, getIterator, arginfo_class_Packed_Struct_getIterator, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_Struct, jsonSerialize, toArray, arginfo_class_Packed_Struct_jsonSerialize, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, __serialize, __serialize, arginfo_class_Packed_Struct___serialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Struct, __unserialize, arginfo_class_Packed_Struct___unserialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Struct(zend_class_entry *class_entry_IteratorAggregate, zend_class_entry *class_entry_Countable, zend_class_entry *class_entry_JsonSerializable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Struct", class_Packed_Struct_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;
	zend_class_implements(class_entry, 3, class_entry_IteratorAggregate, class_entry_Countable, class_entry_JsonSerializable);

	return class_entry;
}
