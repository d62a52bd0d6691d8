/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 4d2b04aa8cb08a395ff33e03f590372f22563457 */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Wasm_Module_load, 0, 1, Packed\\Wasm\\Module, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Wasm_Module_parse, 0, 1, Packed\\Wasm\\Module, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, bytes, Packed\\Buffer, MAY_BE_STRING, NULL)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Packed_Wasm_Module_imports, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Packed_Wasm_Module_exports arginfo_class_Packed_Wasm_Module_imports

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Packed_Wasm_Module_instantiate, 0, 0, Packed\\Wasm\\Instance, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, imports, IS_ARRAY, 0, "[]")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxMemory, IS_LONG, 0, "67108864")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_DOUBLE, 1, "null")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, wasi, Packed\\Wasm\\Wasi, 1, "null")
ZEND_END_ARG_INFO()


ZEND_METHOD(Packed_Wasm_Module, load);
ZEND_METHOD(Packed_Wasm_Module, parse);
ZEND_METHOD(Packed_Wasm_Module, imports);
ZEND_METHOD(Packed_Wasm_Module, exports);
ZEND_METHOD(Packed_Wasm_Module, instantiate);


static const zend_function_entry class_Packed_Wasm_Module_methods[] = {
	ZEND_ME(Packed_Wasm_Module, load, arginfo_class_Packed_Wasm_Module_load, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Wasm_Module, parse, arginfo_class_Packed_Wasm_Module_parse, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Packed_Wasm_Module, imports, arginfo_class_Packed_Wasm_Module_imports, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Wasm_Module, exports, arginfo_class_Packed_Wasm_Module_exports, ZEND_ACC_PUBLIC)
	ZEND_ME(Packed_Wasm_Module, instantiate, arginfo_class_Packed_Wasm_Module_instantiate, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_Packed_Wasm_Instance_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_Wasm_Module(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed\\Wasm", "Module", class_Packed_Wasm_Module_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}

static zend_class_entry *register_class_Packed_Wasm_Instance(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed\\Wasm", "Instance", class_Packed_Wasm_Instance_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	zend_string *property_exports_class_Packed_Wasm_Exports = zend_string_init("Packed\\Wasm\\Exports", sizeof("Packed\\Wasm\\Exports")-1, 1);
	zval property_exports_default_value;
	ZVAL_UNDEF(&property_exports_default_value);
	zend_string *property_exports_name = zend_string_init("exports", sizeof("exports") - 1, 1);
	zend_declare_typed_property(class_entry, property_exports_name, &property_exports_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_exports_class_Packed_Wasm_Exports, 0, 0));
	zend_string_release(property_exports_name);

	return class_entry;
}
