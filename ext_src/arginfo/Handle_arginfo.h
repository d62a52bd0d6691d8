/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 83aaa42894c703a771ae34cd4dc3d584b35671d3 */




static const zend_function_entry class_Packed_Handle_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Handle(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Handle", class_Packed_Handle_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
