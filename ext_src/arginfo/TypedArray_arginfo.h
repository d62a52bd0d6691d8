/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: f3872adf0c6a1aa82c594098a82675846729f709 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Packed_TypedArray___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, count, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_from, 0, 1, IS_STATIC, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, values, Traversable, MAY_BE_ARRAY, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_fromBytes, 0, 1, IS_STATIC, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, NULL)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_view, 0, 1, IS_STATIC, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, offset, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, count, IS_LONG, 1, "null")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_window, 0, 1, IS_STATIC, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, count, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, step, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_TypedArray_buffer, 0, 0, Packed\\Buffer, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_toBytes, 0, 0, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_resize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, count, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_extend, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, values, Traversable, MAY_BE_ARRAY, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_class_Packed_TypedArray_pop, 0, 0, MAY_BE_LONG|MAY_BE_DOUBLE)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_fill, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_LONG|MAY_BE_DOUBLE, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_copyFrom, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, source, Packed\\TypedArray, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, offset, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_reverse, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_TypedArray_sort arginfo_class_Packed_TypedArray_reverse

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_TypedArray_argsort, 0, 0, Packed\\\125int32Array, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_take, 0, 1, IS_STATIC, 0)
	ZEND_ARG_OBJ_INFO(0, indexes, Packed\\TypedArray, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_indexOf, 0, 1, IS_LONG, 1)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_LONG|MAY_BE_DOUBLE, NULL)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, from, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_lowerBound, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_LONG|MAY_BE_DOUBLE, NULL)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_TypedArray_upperBound arginfo_class_Packed_TypedArray_lowerBound

#define arginfo_class_Packed_TypedArray_sum arginfo_class_Packed_TypedArray_pop

#define arginfo_class_Packed_TypedArray_min arginfo_class_Packed_TypedArray_pop

#define arginfo_class_Packed_TypedArray_max arginfo_class_Packed_TypedArray_pop

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_topK, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, k, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_class_Packed_TypedArray_dot, 0, 1, MAY_BE_LONG|MAY_BE_DOUBLE)
	ZEND_ARG_OBJ_INFO(0, other, Packed\\TypedArray, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_TypedArray_dotRows, 0, 1, Packed\\TypedArray, 0)
	ZEND_ARG_OBJ_INFO(0, vector, Packed\\TypedArray, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_add, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, operand, Packed\\TypedArray, MAY_BE_LONG|MAY_BE_DOUBLE, NULL)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_TypedArray_subtract arginfo_class_Packed_TypedArray_add

#define arginfo_class_Packed_TypedArray_multiply arginfo_class_Packed_TypedArray_add

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_atomicAdd, 0, 2, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, index, IS_LONG, 0)
	ZEND_ARG_TYPE_MASK(0, delta, MAY_BE_LONG|MAY_BE_STRING, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_compareExchange, 0, 3, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, index, IS_LONG, 0)
	ZEND_ARG_TYPE_MASK(0, expected, MAY_BE_LONG|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_LONG|MAY_BE_STRING, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_toArray, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_count, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_TypedArray_getIterator, 0, 0, Iterator, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_offsetExists, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_class_Packed_TypedArray_offsetGet, 0, 1, MAY_BE_LONG|MAY_BE_DOUBLE)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_offsetSet, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray_offsetUnset, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_TypedArray_jsonSerialize arginfo_class_Packed_TypedArray_toArray

#define arginfo_class_Packed_TypedArray___serialize arginfo_class_Packed_TypedArray_toArray

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_TypedArray___unserialize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_TypedArray, __construct);
ZEND_METHOD(Packed_TypedArray, from);
ZEND_METHOD(Packed_TypedArray, fromBytes);
ZEND_METHOD(Packed_TypedArray, view);
ZEND_METHOD(Packed_TypedArray, window);
ZEND_METHOD(Packed_TypedArray, buffer);
ZEND_METHOD(Packed_TypedArray, toBytes);
ZEND_METHOD(Packed_TypedArray, resize);
ZEND_METHOD(Packed_TypedArray, extend);
ZEND_METHOD(Packed_TypedArray, pop);
ZEND_METHOD(Packed_TypedArray, fill);
ZEND_METHOD(Packed_TypedArray, copyFrom);
ZEND_METHOD(Packed_TypedArray, reverse);
ZEND_METHOD(Packed_TypedArray, sort);
ZEND_METHOD(Packed_TypedArray, argsort);
ZEND_METHOD(Packed_TypedArray, take);
ZEND_METHOD(Packed_TypedArray, indexOf);
ZEND_METHOD(Packed_TypedArray, lowerBound);
ZEND_METHOD(Packed_TypedArray, upperBound);
ZEND_METHOD(Packed_TypedArray, sum);
ZEND_METHOD(Packed_TypedArray, min);
ZEND_METHOD(Packed_TypedArray, max);
ZEND_METHOD(Packed_TypedArray, topK);
ZEND_METHOD(Packed_TypedArray, dot);
ZEND_METHOD(Packed_TypedArray, dotRows);
ZEND_METHOD(Packed_TypedArray, add);
ZEND_METHOD(Packed_TypedArray, subtract);
ZEND_METHOD(Packed_TypedArray, multiply);
ZEND_METHOD(Packed_TypedArray, atomicAdd);
ZEND_METHOD(Packed_TypedArray, compareExchange);
ZEND_METHOD(Packed_TypedArray, toArray);
ZEND_METHOD(Packed_TypedArray, count);
ZEND_METHOD(Packed_TypedArray, getIterator);
ZEND_METHOD(Packed_TypedArray, offsetExists);
ZEND_METHOD(Packed_TypedArray, offsetGet);
ZEND_METHOD(Packed_TypedArray, offsetSet);
ZEND_METHOD(Packed_TypedArray, offsetUnset);
ZEND_METHOD(Packed_TypedArray, __serialize);
ZEND_METHOD(Packed_TypedArray, __unserialize);


static const zend_function_entry class_Packed_TypedArray_methods[] = {
	ZEND_ME(Packed_TypedArray, __construct, arginfo_class_Packed_TypedArray___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, from, arginfo_class_Packed_TypedArray_from, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_TypedArray, fromBytes, arginfo_class_Packed_TypedArray_fromBytes, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_TypedArray, view, arginfo_class_Packed_TypedArray_view, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_TypedArray, window, arginfo_class_Packed_TypedArray_window, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, buffer, arginfo_class_Packed_TypedArray_buffer, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, toBytes, arginfo_class_Packed_TypedArray_toBytes, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, resize, arginfo_class_Packed_TypedArray_resize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, extend, arginfo_class_Packed_TypedArray_extend, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, pop, arginfo_class_Packed_TypedArray_pop, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, fill, arginfo_class_Packed_TypedArray_fill, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, copyFrom, arginfo_class_Packed_TypedArray_copyFrom, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, reverse, arginfo_class_Packed_TypedArray_reverse, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, sort, arginfo_class_Packed_TypedArray_sort, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, argsort, arginfo_class_Packed_TypedArray_argsort, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, take, arginfo_class_Packed_TypedArray_take, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, indexOf, arginfo_class_Packed_TypedArray_indexOf, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, lowerBound, arginfo_class_Packed_TypedArray_lowerBound, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, upperBound, arginfo_class_Packed_TypedArray_upperBound, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, sum, arginfo_class_Packed_TypedArray_sum, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, min, arginfo_class_Packed_TypedArray_min, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, max, arginfo_class_Packed_TypedArray_max, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, topK, arginfo_class_Packed_TypedArray_topK, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, dot, arginfo_class_Packed_TypedArray_dot, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, dotRows, arginfo_class_Packed_TypedArray_dotRows, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, add, arginfo_class_Packed_TypedArray_add, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, subtract, arginfo_class_Packed_TypedArray_subtract, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, multiply, arginfo_class_Packed_TypedArray_multiply, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, atomicAdd, arginfo_class_Packed_TypedArray_atomicAdd, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, compareExchange, arginfo_class_Packed_TypedArray_compareExchange, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, toArray, arginfo_class_Packed_TypedArray_toArray, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, count, arginfo_class_Packed_TypedArray_count, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, getIterator, arginfo_class_Packed_TypedArray_getIterator, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, offsetExists, arginfo_class_Packed_TypedArray_offsetExists, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, offsetGet, arginfo_class_Packed_TypedArray_offsetGet, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, offsetSet, arginfo_class_Packed_TypedArray_offsetSet, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, offsetUnset, arginfo_class_Packed_TypedArray_offsetUnset, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, jsonSerialize, toArray, arginfo_class_Packed_TypedArray_jsonSerialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, __serialize, arginfo_class_Packed_TypedArray___serialize, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_TypedArray, __unserialize, arginfo_class_Packed_TypedArray___unserialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Int8Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Uint8Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Int16Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Uint16Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Int24Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Uint24Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Int32Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Uint32Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Int64Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Uint64Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Float16Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Float32Array_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Float64Array_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_TypedArray(zend_class_entry *class_entry_ArrayAccess, zend_class_entry *class_entry_IteratorAggregate, zend_class_entry *class_entry_Countable, zend_class_entry *class_entry_JsonSerializable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "TypedArray", class_Packed_TypedArray_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES;
	zend_class_implements(class_entry, 4, class_entry_ArrayAccess, class_entry_IteratorAggregate, class_entry_Countable, class_entry_JsonSerializable);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Int8Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Int8Array", class_Packed_Int8Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 1);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Uint8Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Uint8Array", class_Packed_Uint8Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 1);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Int16Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Int16Array", class_Packed_Int16Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 2);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Uint16Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Uint16Array", class_Packed_Uint16Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 2);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Int24Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Int24Array", class_Packed_Int24Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 3);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Uint24Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Uint24Array", class_Packed_Uint24Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 3);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Int32Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Int32Array", class_Packed_Int32Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 4);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Uint32Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Uint32Array", class_Packed_Uint32Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 4);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Int64Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Int64Array", class_Packed_Int64Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 8);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Uint64Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Uint64Array", class_Packed_Uint64Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 8);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Float16Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Float16Array", class_Packed_Float16Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 2);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Float32Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Float32Array", class_Packed_Float32Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 4);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_Float64Array(zend_class_entry *class_entry_Packed_TypedArray)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Float64Array", class_Packed_Float64Array_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_TypedArray);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	zval const_BYTES_PER_ELEMENT_value;
	ZVAL_LONG(&const_BYTES_PER_ELEMENT_value, 8);
	zend_string *const_BYTES_PER_ELEMENT_name = zend_string_init_interned("BYTES_PER_ELEMENT", sizeof("BYTES_PER_ELEMENT") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_BYTES_PER_ELEMENT_name, &const_BYTES_PER_ELEMENT_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_BYTES_PER_ELEMENT_name);

	return class_entry;
}
