/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: a64ca9b4e04a0b31b0fcd5a9f19be4ec65b2f7fa */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Packed_Buffer___construct, 0, 0, 1)
	ZEND_ARG_TYPE_INFO(0, size, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Buffer_fromBytes, 0, 1, Packed\\Buffer, 0)
	ZEND_ARG_TYPE_INFO(0, bytes, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Buffer_wrap arginfo_class_Packed_Buffer_fromBytes

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Buffer_map, 0, 1, Packed\\Buffer, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, writable, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Buffer_shared, 0, 1, Packed\\Buffer, 0)
	ZEND_ARG_TYPE_INFO(0, size, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Buffer_window, 0, 1, Packed\\Buffer, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, length, IS_LONG, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_toBytes, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_bytes, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, length, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_setBytes, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_save, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_isStale, 0, 0, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_flush, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Buffer_close arginfo_class_Packed_Buffer_flush

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_int, 0, 2, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, width, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Buffer_uint arginfo_class_Packed_Buffer_int

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_int8, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Buffer_uint8 arginfo_class_Packed_Buffer_int8

#define arginfo_class_Packed_Buffer_int16 arginfo_class_Packed_Buffer_int8

#define arginfo_class_Packed_Buffer_uint16 arginfo_class_Packed_Buffer_int8

#define arginfo_class_Packed_Buffer_int24 arginfo_class_Packed_Buffer_int8

#define arginfo_class_Packed_Buffer_uint24 arginfo_class_Packed_Buffer_int8

#define arginfo_class_Packed_Buffer_int32 arginfo_class_Packed_Buffer_int8

#define arginfo_class_Packed_Buffer_uint32 arginfo_class_Packed_Buffer_int8

#define arginfo_class_Packed_Buffer_int64 arginfo_class_Packed_Buffer_int8

#define arginfo_class_Packed_Buffer_uint64 arginfo_class_Packed_Buffer_int8

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_float16, 0, 1, IS_DOUBLE, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Buffer_float32 arginfo_class_Packed_Buffer_float16

#define arginfo_class_Packed_Buffer_float64 arginfo_class_Packed_Buffer_float16

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_setInt8, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Buffer_setUint8 arginfo_class_Packed_Buffer_setInt8

#define arginfo_class_Packed_Buffer_setInt16 arginfo_class_Packed_Buffer_setInt8

#define arginfo_class_Packed_Buffer_setUint16 arginfo_class_Packed_Buffer_setInt8

#define arginfo_class_Packed_Buffer_setInt24 arginfo_class_Packed_Buffer_setInt8

#define arginfo_class_Packed_Buffer_setUint24 arginfo_class_Packed_Buffer_setInt8

#define arginfo_class_Packed_Buffer_setInt32 arginfo_class_Packed_Buffer_setInt8

#define arginfo_class_Packed_Buffer_setUint32 arginfo_class_Packed_Buffer_setInt8

#define arginfo_class_Packed_Buffer_setInt64 arginfo_class_Packed_Buffer_setInt8

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_setUint64, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_LONG|MAY_BE_STRING, NULL)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_setFloat16, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_DOUBLE, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Buffer_setFloat32 arginfo_class_Packed_Buffer_setFloat16

#define arginfo_class_Packed_Buffer_setFloat64 arginfo_class_Packed_Buffer_setFloat16

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_toArray, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_count, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Buffer_getIterator, 0, 0, Iterator, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_offsetExists, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_offsetGet, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_offsetSet, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer_offsetUnset, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Buffer_jsonSerialize arginfo_class_Packed_Buffer_toArray

#define arginfo_class_Packed_Buffer___serialize arginfo_class_Packed_Buffer_toArray

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Buffer___unserialize, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_ARRAY, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Buffer, __construct);
ZEND_METHOD(Packed_Buffer, fromBytes);
ZEND_METHOD(Packed_Buffer, wrap);
ZEND_METHOD(Packed_Buffer, map);
ZEND_METHOD(Packed_Buffer, shared);
ZEND_METHOD(Packed_Buffer, window);
ZEND_METHOD(Packed_Buffer, toBytes);
ZEND_METHOD(Packed_Buffer, bytes);
ZEND_METHOD(Packed_Buffer, setBytes);
ZEND_METHOD(Packed_Buffer, save);
ZEND_METHOD(Packed_Buffer, isStale);
ZEND_METHOD(Packed_Buffer, flush);
ZEND_METHOD(Packed_Buffer, close);
ZEND_METHOD(Packed_Buffer, int);
ZEND_METHOD(Packed_Buffer, uint);
ZEND_METHOD(Packed_Buffer, int8);
ZEND_METHOD(Packed_Buffer, uint8);
ZEND_METHOD(Packed_Buffer, int16);
ZEND_METHOD(Packed_Buffer, uint16);
ZEND_METHOD(Packed_Buffer, int24);
ZEND_METHOD(Packed_Buffer, uint24);
ZEND_METHOD(Packed_Buffer, int32);
ZEND_METHOD(Packed_Buffer, uint32);
ZEND_METHOD(Packed_Buffer, int64);
ZEND_METHOD(Packed_Buffer, uint64);
ZEND_METHOD(Packed_Buffer, float16);
ZEND_METHOD(Packed_Buffer, float32);
ZEND_METHOD(Packed_Buffer, float64);
ZEND_METHOD(Packed_Buffer, setInt8);
ZEND_METHOD(Packed_Buffer, setUint8);
ZEND_METHOD(Packed_Buffer, setInt16);
ZEND_METHOD(Packed_Buffer, setUint16);
ZEND_METHOD(Packed_Buffer, setInt24);
ZEND_METHOD(Packed_Buffer, setUint24);
ZEND_METHOD(Packed_Buffer, setInt32);
ZEND_METHOD(Packed_Buffer, setUint32);
ZEND_METHOD(Packed_Buffer, setInt64);
ZEND_METHOD(Packed_Buffer, setUint64);
ZEND_METHOD(Packed_Buffer, setFloat16);
ZEND_METHOD(Packed_Buffer, setFloat32);
ZEND_METHOD(Packed_Buffer, setFloat64);
ZEND_METHOD(Packed_TypedArray, toArray);
ZEND_METHOD(Packed_TypedArray, count);
ZEND_METHOD(Packed_TypedArray, getIterator);
ZEND_METHOD(Packed_TypedArray, offsetExists);
ZEND_METHOD(Packed_TypedArray, offsetGet);
ZEND_METHOD(Packed_TypedArray, offsetSet);
ZEND_METHOD(Packed_TypedArray, offsetUnset);
ZEND_METHOD(Packed_TypedArray, __serialize);
ZEND_METHOD(Packed_TypedArray, __unserialize);


static const zend_function_entry class_Packed_Buffer_methods[] = {
	ZEND_ME(Packed_Buffer, __construct, arginfo_class_Packed_Buffer___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, fromBytes, arginfo_class_Packed_Buffer_fromBytes, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Buffer, wrap, arginfo_class_Packed_Buffer_wrap, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Buffer, map, arginfo_class_Packed_Buffer_map, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Buffer, shared, arginfo_class_Packed_Buffer_shared, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Buffer, window, arginfo_class_Packed_Buffer_window, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, toBytes, arginfo_class_Packed_Buffer_toBytes, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, bytes, arginfo_class_Packed_Buffer_bytes, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setBytes, arginfo_class_Packed_Buffer_setBytes, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, save, arginfo_class_Packed_Buffer_save, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, isStale, arginfo_class_Packed_Buffer_isStale, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, flush, arginfo_class_Packed_Buffer_flush, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, close, arginfo_class_Packed_Buffer_close, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, int, arginfo_class_Packed_Buffer_int, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, uint, arginfo_class_Packed_Buffer_uint, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, int8, arginfo_class_Packed_Buffer_int8, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, uint8, arginfo_class_Packed_Buffer_uint8, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, int16, arginfo_class_Packed_Buffer_int16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, uint16, arginfo_class_Packed_Buffer_uint16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, int24, arginfo_class_Packed_Buffer_int24, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, uint24, arginfo_class_Packed_Buffer_uint24, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, int32, arginfo_class_Packed_Buffer_int32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, uint32, arginfo_class_Packed_Buffer_uint32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, int64, arginfo_class_Packed_Buffer_int64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, uint64, arginfo_class_Packed_Buffer_uint64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, float16, arginfo_class_Packed_Buffer_float16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, float32, arginfo_class_Packed_Buffer_float32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, float64, arginfo_class_Packed_Buffer_float64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setInt8, arginfo_class_Packed_Buffer_setInt8, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setUint8, arginfo_class_Packed_Buffer_setUint8, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setInt16, arginfo_class_Packed_Buffer_setInt16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setUint16, arginfo_class_Packed_Buffer_setUint16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setInt24, arginfo_class_Packed_Buffer_setInt24, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setUint24, arginfo_class_Packed_Buffer_setUint24, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setInt32, arginfo_class_Packed_Buffer_setInt32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setUint32, arginfo_class_Packed_Buffer_setUint32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setInt64, arginfo_class_Packed_Buffer_setInt64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setUint64, arginfo_class_Packed_Buffer_setUint64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setFloat16, arginfo_class_Packed_Buffer_setFloat16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setFloat32, arginfo_class_Packed_Buffer_setFloat32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Buffer, setFloat64, arginfo_class_Packed_Buffer_setFloat64, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, toArray, toArray, arginfo_class_Packed_Buffer_toArray, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, count, count, arginfo_class_Packed_Buffer_count, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, getIterator, getIterator, arginfo_class_Packed_Buffer_getIterator, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetExists, offsetExists, arginfo_class_Packed_Buffer_offsetExists, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetGet, offsetGet, arginfo_class_Packed_Buffer_offsetGet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetSet, offsetSet, arginfo_class_Packed_Buffer_offsetSet, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, offsetUnset, offsetUnset, arginfo_class_Packed_Buffer_offsetUnset, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, jsonSerialize, toArray, arginfo_class_Packed_Buffer_jsonSerialize, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, __serialize, __serialize, arginfo_class_Packed_Buffer___serialize, ZEND_ACC_PUBLIC)
	ZEND_MALIAS(Packed_TypedArray, __unserialize, __unserialize, arginfo_class_Packed_Buffer___unserialize, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Buffer(zend_class_entry *class_entry_ArrayAccess, zend_class_entry *class_entry_IteratorAggregate, zend_class_entry *class_entry_Countable, zend_class_entry *class_entry_JsonSerializable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Buffer", class_Packed_Buffer_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;
	zend_class_implements(class_entry, 4, class_entry_ArrayAccess, class_entry_IteratorAggregate, class_entry_Countable, class_entry_JsonSerializable);

	return class_entry;
}
