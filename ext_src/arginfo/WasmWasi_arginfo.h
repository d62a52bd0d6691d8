/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 419ca0996bf148b03d7e601c2b1301d25d692df6 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Packed_Wasm_Wasi___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, arguments, IS_ARRAY, 0, "[]")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, environment, IS_ARRAY, 0, "[]")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, stdin, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, stdout, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, stderr, "null")
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Wasm_Wasi, __construct);


static const zend_function_entry class_Packed_Wasm_Wasi_methods[] = {
	ZEND_ME(Packed_Wasm_Wasi, __construct, arginfo_class_Packed_Wasm_Wasi___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Wasm_Wasi(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed\\Wasm", "Wasi", class_Packed_Wasm_Wasi_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
