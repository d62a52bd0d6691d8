/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 039a5984b50d16dfdde61732de375a2da357979f */




static const zend_function_entry class_Packed_Wasm_Exports_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Wasm_Exports(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed\\Wasm", "Exports", class_Packed_Wasm_Exports_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
