/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 6620807fc3a2c1c3efbdb08b2925d1fdc0c68ec7 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Packed_Uint64___construct, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Uint64_add, 0, 2, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, a, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, b, IS_LONG, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Uint64_subtract arginfo_class_Packed_Uint64_add

#define arginfo_class_Packed_Uint64_multiply arginfo_class_Packed_Uint64_add

#define arginfo_class_Packed_Uint64_multiplyHigh arginfo_class_Packed_Uint64_add

#define arginfo_class_Packed_Uint64_divide arginfo_class_Packed_Uint64_add

#define arginfo_class_Packed_Uint64_remainder arginfo_class_Packed_Uint64_add

#define arginfo_class_Packed_Uint64_compare arginfo_class_Packed_Uint64_add

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Uint64_shiftRight, 0, 2, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, count, IS_LONG, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Uint64_rotateLeft arginfo_class_Packed_Uint64_shiftRight

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Uint64_countOnes, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_LONG, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Uint64_leadingZeros arginfo_class_Packed_Uint64_countOnes

#define arginfo_class_Packed_Uint64_trailingZeros arginfo_class_Packed_Uint64_countOnes

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Uint64_parse, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, decimal, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Uint64_format, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_LONG, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Uint64, __construct);
ZEND_METHOD(Packed_Uint64, add);
ZEND_METHOD(Packed_Uint64, subtract);
ZEND_METHOD(Packed_Uint64, multiply);
ZEND_METHOD(Packed_Uint64, multiplyHigh);
ZEND_METHOD(Packed_Uint64, divide);
ZEND_METHOD(Packed_Uint64, remainder);
ZEND_METHOD(Packed_Uint64, compare);
ZEND_METHOD(Packed_Uint64, shiftRight);
ZEND_METHOD(Packed_Uint64, rotateLeft);
ZEND_METHOD(Packed_Uint64, countOnes);
ZEND_METHOD(Packed_Uint64, leadingZeros);
ZEND_METHOD(Packed_Uint64, trailingZeros);
ZEND_METHOD(Packed_Uint64, parse);
ZEND_METHOD(Packed_Uint64, format);


static const zend_function_entry class_Packed_Uint64_methods[] = {
	ZEND_ME(Packed_Uint64, __construct, arginfo_class_Packed_Uint64___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(Packed_Uint64, add, arginfo_class_Packed_Uint64_add, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, subtract, arginfo_class_Packed_Uint64_subtract, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, multiply, arginfo_class_Packed_Uint64_multiply, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, multiplyHigh, arginfo_class_Packed_Uint64_multiplyHigh, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, divide, arginfo_class_Packed_Uint64_divide, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, remainder, arginfo_class_Packed_Uint64_remainder, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, compare, arginfo_class_Packed_Uint64_compare, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, shiftRight, arginfo_class_Packed_Uint64_shiftRight, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, rotateLeft, arginfo_class_Packed_Uint64_rotateLeft, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, countOnes, arginfo_class_Packed_Uint64_countOnes, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, leadingZeros, arginfo_class_Packed_Uint64_leadingZeros, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, trailingZeros, arginfo_class_Packed_Uint64_trailingZeros, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, parse, arginfo_class_Packed_Uint64_parse, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Uint64, format, arginfo_class_Packed_Uint64_format, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Uint64(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Uint64", class_Packed_Uint64_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
