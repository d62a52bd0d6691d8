/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: ad23e17aba7ec6f6b3cb463a0e04c0a0e9f66d3b */




static const zend_function_entry class_Packed_Endian_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Endian(void)
{
	zend_class_entry *class_entry = zend_register_internal_enum("Packed\\Endian", IS_UNDEF, class_Packed_Endian_methods);

	zend_enum_add_case_cstr(class_entry, "Little", NULL);

	zend_enum_add_case_cstr(class_entry, "Big", NULL);

	return class_entry;
}
