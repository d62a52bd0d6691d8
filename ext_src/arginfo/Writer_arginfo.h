/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: b1be1def6fd9c73b58d8d6a4b96dbea7b4b3e239 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Packed_Writer___construct, 0, 0, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_setEndian, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, endian, Packed\\Endian, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_position, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_seek, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, position, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_skip, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, length, IS_LONG, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Writer_count arginfo_class_Packed_Writer_position

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_clear, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_toBytes, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_int8, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Writer_uint8 arginfo_class_Packed_Writer_int8

#define arginfo_class_Packed_Writer_int16 arginfo_class_Packed_Writer_int8

#define arginfo_class_Packed_Writer_uint16 arginfo_class_Packed_Writer_int8

#define arginfo_class_Packed_Writer_int24 arginfo_class_Packed_Writer_int8

#define arginfo_class_Packed_Writer_uint24 arginfo_class_Packed_Writer_int8

#define arginfo_class_Packed_Writer_int32 arginfo_class_Packed_Writer_int8

#define arginfo_class_Packed_Writer_uint32 arginfo_class_Packed_Writer_int8

#define arginfo_class_Packed_Writer_int64 arginfo_class_Packed_Writer_int8

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_uint64, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_LONG|MAY_BE_STRING, NULL)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_float16, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_DOUBLE, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Writer_float32 arginfo_class_Packed_Writer_float16

#define arginfo_class_Packed_Writer_float64 arginfo_class_Packed_Writer_float16

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_int, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, width, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_uint, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_LONG|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO(0, width, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_varuint, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_LONG|MAY_BE_STRING, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_zigzag, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_LONG, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Writer_sleb128 arginfo_class_Packed_Writer_zigzag

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_bits, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_LONG|MAY_BE_STRING, NULL)
	ZEND_ARG_TYPE_INFO(0, count, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_align, 0, 0, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, boundary, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_bytes, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, value, Packed\\Buffer, MAY_BE_STRING, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_until, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, delimiter, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_struct, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, value, Packed\\Struct, MAY_BE_ARRAY, NULL)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, layout, Packed\\Layout, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_structs, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, value, Packed\\StructArray, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Writer_array, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, value, Packed\\TypedArray, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Writer, __construct);
ZEND_METHOD(Packed_Writer, setEndian);
ZEND_METHOD(Packed_Writer, position);
ZEND_METHOD(Packed_Writer, seek);
ZEND_METHOD(Packed_Writer, skip);
ZEND_METHOD(Packed_Writer, count);
ZEND_METHOD(Packed_Writer, clear);
ZEND_METHOD(Packed_Writer, toBytes);
ZEND_METHOD(Packed_Writer, int8);
ZEND_METHOD(Packed_Writer, uint8);
ZEND_METHOD(Packed_Writer, int16);
ZEND_METHOD(Packed_Writer, uint16);
ZEND_METHOD(Packed_Writer, int24);
ZEND_METHOD(Packed_Writer, uint24);
ZEND_METHOD(Packed_Writer, int32);
ZEND_METHOD(Packed_Writer, uint32);
ZEND_METHOD(Packed_Writer, int64);
ZEND_METHOD(Packed_Writer, uint64);
ZEND_METHOD(Packed_Writer, float16);
ZEND_METHOD(Packed_Writer, float32);
ZEND_METHOD(Packed_Writer, float64);
ZEND_METHOD(Packed_Writer, int);
ZEND_METHOD(Packed_Writer, uint);
ZEND_METHOD(Packed_Writer, varuint);
ZEND_METHOD(Packed_Writer, zigzag);
ZEND_METHOD(Packed_Writer, sleb128);
ZEND_METHOD(Packed_Writer, bits);
ZEND_METHOD(Packed_Writer, align);
ZEND_METHOD(Packed_Writer, bytes);
ZEND_METHOD(Packed_Writer, until);
ZEND_METHOD(Packed_Writer, struct);
ZEND_METHOD(Packed_Writer, structs);
ZEND_METHOD(Packed_Writer, array);


static const zend_function_entry class_Packed_Writer_methods[] = {
	ZEND_ME(Packed_Writer, __construct, arginfo_class_Packed_Writer___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, setEndian, arginfo_class_Packed_Writer_setEndian, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, position, arginfo_class_Packed_Writer_position, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, seek, arginfo_class_Packed_Writer_seek, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, skip, arginfo_class_Packed_Writer_skip, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, count, arginfo_class_Packed_Writer_count, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, clear, arginfo_class_Packed_Writer_clear, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, toBytes, arginfo_class_Packed_Writer_toBytes, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, int8, arginfo_class_Packed_Writer_int8, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, uint8, arginfo_class_Packed_Writer_uint8, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, int16, arginfo_class_Packed_Writer_int16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, uint16, arginfo_class_Packed_Writer_uint16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, int24, arginfo_class_Packed_Writer_int24, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, uint24, arginfo_class_Packed_Writer_uint24, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, int32, arginfo_class_Packed_Writer_int32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, uint32, arginfo_class_Packed_Writer_uint32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, int64, arginfo_class_Packed_Writer_int64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, uint64, arginfo_class_Packed_Writer_uint64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, float16, arginfo_class_Packed_Writer_float16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, float32, arginfo_class_Packed_Writer_float32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, float64, arginfo_class_Packed_Writer_float64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, int, arginfo_class_Packed_Writer_int, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, uint, arginfo_class_Packed_Writer_uint, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, varuint, arginfo_class_Packed_Writer_varuint, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, zigzag, arginfo_class_Packed_Writer_zigzag, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, sleb128, arginfo_class_Packed_Writer_sleb128, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, bits, arginfo_class_Packed_Writer_bits, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, align, arginfo_class_Packed_Writer_align, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, bytes, arginfo_class_Packed_Writer_bytes, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, until, arginfo_class_Packed_Writer_until, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, struct, arginfo_class_Packed_Writer_struct, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, structs, arginfo_class_Packed_Writer_structs, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Writer, array, arginfo_class_Packed_Writer_array, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Writer(zend_class_entry *class_entry_Countable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Writer", class_Packed_Writer_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
	zend_class_implements(class_entry, 1, class_entry_Countable);

	return class_entry;
}
