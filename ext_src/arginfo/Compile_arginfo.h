/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: e34bc05017aafe2cdda151a0a51b6bddfddd7d93 */

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Compile_report, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Compile_statistics arginfo_class_Packed_Compile_report


ZEND_METHOD(Packed_Compile, report);
ZEND_METHOD(Packed_Compile, statistics);


static const zend_function_entry class_Packed_Compile_methods[] = {
	ZEND_ME(Packed_Compile, report, arginfo_class_Packed_Compile_report, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Compile, statistics, arginfo_class_Packed_Compile_statistics, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Compile(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "Compile", class_Packed_Compile_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	return class_entry;
}
