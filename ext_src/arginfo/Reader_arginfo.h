/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 97d6826e9a275667368d38497e24b042b8472928 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Packed_Reader___construct, 0, 0, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, "\'\'")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Reader_fromStream, 0, 1, Packed\\Reader, 0)
	ZEND_ARG_INFO(0, stream)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 0, "Packed\\Endian::Little")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_setEndian, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, endian, Packed\\Endian, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_feed, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, bytes, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_position, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_seek, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, position, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_skip, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, length, IS_LONG, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Reader_remaining arginfo_class_Packed_Reader_position

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_has, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, length, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_atEnd, 0, 0, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_int8, 0, 0, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Reader_uint8 arginfo_class_Packed_Reader_int8

#define arginfo_class_Packed_Reader_int16 arginfo_class_Packed_Reader_int8

#define arginfo_class_Packed_Reader_uint16 arginfo_class_Packed_Reader_int8

#define arginfo_class_Packed_Reader_int24 arginfo_class_Packed_Reader_int8

#define arginfo_class_Packed_Reader_uint24 arginfo_class_Packed_Reader_int8

#define arginfo_class_Packed_Reader_int32 arginfo_class_Packed_Reader_int8

#define arginfo_class_Packed_Reader_uint32 arginfo_class_Packed_Reader_int8

#define arginfo_class_Packed_Reader_int64 arginfo_class_Packed_Reader_int8

#define arginfo_class_Packed_Reader_uint64 arginfo_class_Packed_Reader_int8

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_float16, 0, 0, IS_DOUBLE, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Reader_float32 arginfo_class_Packed_Reader_float16

#define arginfo_class_Packed_Reader_float64 arginfo_class_Packed_Reader_float16

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_int, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, width, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Reader_uint arginfo_class_Packed_Reader_int

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_peekUint, 0, 1, IS_LONG, 1)
	ZEND_ARG_TYPE_INFO(0, width, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, offset, IS_LONG, 0, "0")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, endian, Packed\\Endian, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Reader_varuint arginfo_class_Packed_Reader_position

#define arginfo_class_Packed_Reader_zigzag arginfo_class_Packed_Reader_position

#define arginfo_class_Packed_Reader_sleb128 arginfo_class_Packed_Reader_position

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_bits, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, count, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_align, 0, 0, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, boundary, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_bytes, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, length, IS_LONG, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Reader_peek arginfo_class_Packed_Reader_bytes

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_until, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, delimiter, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, unit, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Reader_window, 0, 1, Packed\\Reader, 0)
	ZEND_ARG_TYPE_INFO(0, length, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Reader_frame, 0, 2, Packed\\Reader, 1)
	ZEND_ARG_TYPE_INFO(0, prefixWidth, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, maxLength, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, adjust, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, prefixOffset, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Reader_struct, 0, 1, Packed\\Struct, 0)
	ZEND_ARG_OBJ_INFO(0, layout, Packed\\Layout, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Reader_object, 0, 2, IS_OBJECT, 0)
	ZEND_ARG_OBJ_INFO(0, layout, Packed\\Layout, 0)
	ZEND_ARG_TYPE_INFO(0, class, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Reader_structs, 0, 2, Packed\\StructArray, 0)
	ZEND_ARG_OBJ_INFO(0, layout, Packed\\Layout, 0)
	ZEND_ARG_TYPE_INFO(0, count, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Reader_array, 0, 2, Packed\\TypedArray, 0)
	ZEND_ARG_TYPE_INFO(0, class, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, count, IS_LONG, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Reader, __construct);
ZEND_METHOD(Packed_Reader, fromStream);
ZEND_METHOD(Packed_Reader, setEndian);
ZEND_METHOD(Packed_Reader, feed);
ZEND_METHOD(Packed_Reader, position);
ZEND_METHOD(Packed_Reader, seek);
ZEND_METHOD(Packed_Reader, skip);
ZEND_METHOD(Packed_Reader, remaining);
ZEND_METHOD(Packed_Reader, has);
ZEND_METHOD(Packed_Reader, atEnd);
ZEND_METHOD(Packed_Reader, int8);
ZEND_METHOD(Packed_Reader, uint8);
ZEND_METHOD(Packed_Reader, int16);
ZEND_METHOD(Packed_Reader, uint16);
ZEND_METHOD(Packed_Reader, int24);
ZEND_METHOD(Packed_Reader, uint24);
ZEND_METHOD(Packed_Reader, int32);
ZEND_METHOD(Packed_Reader, uint32);
ZEND_METHOD(Packed_Reader, int64);
ZEND_METHOD(Packed_Reader, uint64);
ZEND_METHOD(Packed_Reader, float16);
ZEND_METHOD(Packed_Reader, float32);
ZEND_METHOD(Packed_Reader, float64);
ZEND_METHOD(Packed_Reader, int);
ZEND_METHOD(Packed_Reader, uint);
ZEND_METHOD(Packed_Reader, peekUint);
ZEND_METHOD(Packed_Reader, varuint);
ZEND_METHOD(Packed_Reader, zigzag);
ZEND_METHOD(Packed_Reader, sleb128);
ZEND_METHOD(Packed_Reader, bits);
ZEND_METHOD(Packed_Reader, align);
ZEND_METHOD(Packed_Reader, bytes);
ZEND_METHOD(Packed_Reader, peek);
ZEND_METHOD(Packed_Reader, until);
ZEND_METHOD(Packed_Reader, window);
ZEND_METHOD(Packed_Reader, frame);
ZEND_METHOD(Packed_Reader, struct);
ZEND_METHOD(Packed_Reader, object);
ZEND_METHOD(Packed_Reader, structs);
ZEND_METHOD(Packed_Reader, array);


static const zend_function_entry class_Packed_Reader_methods[] = {
	ZEND_ME(Packed_Reader, __construct, arginfo_class_Packed_Reader___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, fromStream, arginfo_class_Packed_Reader_fromStream, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Reader, setEndian, arginfo_class_Packed_Reader_setEndian, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, feed, arginfo_class_Packed_Reader_feed, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, position, arginfo_class_Packed_Reader_position, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, seek, arginfo_class_Packed_Reader_seek, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, skip, arginfo_class_Packed_Reader_skip, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, remaining, arginfo_class_Packed_Reader_remaining, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, has, arginfo_class_Packed_Reader_has, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, atEnd, arginfo_class_Packed_Reader_atEnd, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, int8, arginfo_class_Packed_Reader_int8, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, uint8, arginfo_class_Packed_Reader_uint8, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, int16, arginfo_class_Packed_Reader_int16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, uint16, arginfo_class_Packed_Reader_uint16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, int24, arginfo_class_Packed_Reader_int24, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, uint24, arginfo_class_Packed_Reader_uint24, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, int32, arginfo_class_Packed_Reader_int32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, uint32, arginfo_class_Packed_Reader_uint32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, int64, arginfo_class_Packed_Reader_int64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, uint64, arginfo_class_Packed_Reader_uint64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, float16, arginfo_class_Packed_Reader_float16, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, float32, arginfo_class_Packed_Reader_float32, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, float64, arginfo_class_Packed_Reader_float64, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, int, arginfo_class_Packed_Reader_int, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, uint, arginfo_class_Packed_Reader_uint, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, peekUint, arginfo_class_Packed_Reader_peekUint, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, varuint, arginfo_class_Packed_Reader_varuint, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, zigzag, arginfo_class_Packed_Reader_zigzag, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, sleb128, arginfo_class_Packed_Reader_sleb128, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, bits, arginfo_class_Packed_Reader_bits, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, align, arginfo_class_Packed_Reader_align, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, bytes, arginfo_class_Packed_Reader_bytes, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, peek, arginfo_class_Packed_Reader_peek, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, until, arginfo_class_Packed_Reader_until, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, window, arginfo_class_Packed_Reader_window, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, frame, arginfo_class_Packed_Reader_frame, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, struct, arginfo_class_Packed_Reader_struct, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, object, arginfo_class_Packed_Reader_object, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, structs, arginfo_class_Packed_Reader_structs, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Reader, array, arginfo_class_Packed_Reader_array, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Reader(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Reader", class_Packed_Reader_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
