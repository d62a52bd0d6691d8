/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 1b1aec854dfeb4e4f66157b68ec29a16c2339e8b */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_HashIndex_build, 0, 1, Packed\\HashIndex, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, keys, Packed\\TypedArray|Packed\\StringArray|Packed\\Column, 0, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_HashIndex_find, 0, 1, IS_LONG, 1)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_LONG|MAY_BE_STRING, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_HashIndex_findAll, 0, 1, Packed\\\125int32Array, 0)
	ZEND_ARG_TYPE_MASK(0, key, MAY_BE_LONG|MAY_BE_STRING, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_HashIndex_count, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_HashIndex___serialize, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_HashIndex___unserialize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_HashIndex, build);
ZEND_METHOD(Packed_HashIndex, find);
ZEND_METHOD(Packed_HashIndex, findAll);
ZEND_METHOD(Packed_HashIndex, count);
ZEND_METHOD(Packed_HashIndex, __serialize);
ZEND_METHOD(Packed_HashIndex, __unserialize);


static const zend_function_entry class_Packed_HashIndex_methods[] = {
	ZEND_ME(Packed_HashIndex, build, arginfo_class_Packed_HashIndex_build, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_HashIndex, find, arginfo_class_Packed_HashIndex_find, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_HashIndex, findAll, arginfo_class_Packed_HashIndex_findAll, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_HashIndex, count, arginfo_class_Packed_HashIndex_count, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_HashIndex, __serialize, arginfo_class_Packed_HashIndex___serialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_HashIndex, __unserialize, arginfo_class_Packed_HashIndex___unserialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_HashIndex(zend_class_entry *class_entry_Countable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "HashIndex", class_Packed_HashIndex_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;
	zend_class_implements(class_entry, 1, class_entry_Countable);

	return class_entry;
}
