/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 85f9cb1e717e29d18e2eb84f1b39b18a118c6350 */




static const zend_function_entry class_Packed_Target_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Target(void)
{
	zend_class_entry *class_entry = zend_register_internal_enum("Packed\\Target", IS_UNDEF, class_Packed_Target_methods);

	zend_enum_add_case_cstr(class_entry, "Linux64", NULL);

	zend_enum_add_case_cstr(class_entry, "LinuxArm64", NULL);

	zend_enum_add_case_cstr(class_entry, "Linux32", NULL);

	zend_enum_add_case_cstr(class_entry, "Arm32", NULL);

	zend_enum_add_case_cstr(class_entry, "Windows64", NULL);

	zend_enum_add_case_cstr(class_entry, "Windows32", NULL);

	return class_entry;
}
