/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 5c3633b6a8dce6f070298b6bf493e11d2147fd0b */




static const zend_function_entry class_Packed_InvalidData_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_LengthError_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_BoundsException_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_DecodeException_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_DeclarationException_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_EndOfDataException_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Packed_IoException_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_Packed_InvalidData(zend_class_entry *class_entry_Throwable)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "InvalidData", class_Packed_InvalidData_methods);
	class_entry = zend_register_internal_interface(&ce);
	zend_class_implements(class_entry, 1, class_entry_Throwable);

	return class_entry;
}

static zend_class_entry *register_class_Packed_LengthError(zend_class_entry *class_entry_ValueError, zend_class_entry *class_entry_Packed_InvalidData)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "LengthError", class_Packed_LengthError_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_ValueError);
	zend_class_implements(class_entry, 1, class_entry_Packed_InvalidData);

	return class_entry;
}

static zend_class_entry *register_class_Packed_BoundsException(zend_class_entry *class_entry_OutOfBoundsException, zend_class_entry *class_entry_Packed_InvalidData)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "BoundsException", class_Packed_BoundsException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_OutOfBoundsException);
	zend_class_implements(class_entry, 1, class_entry_Packed_InvalidData);

	return class_entry;
}

static zend_class_entry *register_class_Packed_DecodeException(zend_class_entry *class_entry_UnexpectedValueException, zend_class_entry *class_entry_Packed_InvalidData)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "DecodeException", class_Packed_DecodeException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_UnexpectedValueException);
	zend_class_implements(class_entry, 1, class_entry_Packed_InvalidData);

	return class_entry;
}

static zend_class_entry *register_class_Packed_DeclarationException(zend_class_entry *class_entry_InvalidArgumentException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "DeclarationException", class_Packed_DeclarationException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_InvalidArgumentException);

	zval property_sourceLine_default_value;
	ZVAL_LONG(&property_sourceLine_default_value, 0);
	zend_string *property_sourceLine_name = zend_string_init("sourceLine", sizeof("sourceLine") - 1, 1);
	zend_declare_typed_property(class_entry, property_sourceLine_name, &property_sourceLine_default_value, ZEND_ACC_PUBLIC, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_sourceLine_name);

	zval property_sourceColumn_default_value;
	ZVAL_LONG(&property_sourceColumn_default_value, 0);
	zend_string *property_sourceColumn_name = zend_string_init("sourceColumn", sizeof("sourceColumn") - 1, 1);
	zend_declare_typed_property(class_entry, property_sourceColumn_name, &property_sourceColumn_default_value, ZEND_ACC_PUBLIC, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_sourceColumn_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_EndOfDataException(zend_class_entry *class_entry_Packed_DecodeException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "EndOfDataException", class_Packed_EndOfDataException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Packed_DecodeException);

	zval property_missing_default_value;
	ZVAL_LONG(&property_missing_default_value, 0);
	zend_string *property_missing_name = zend_string_init("missing", sizeof("missing") - 1, 1);
	zend_declare_typed_property(class_entry, property_missing_name, &property_missing_default_value, ZEND_ACC_PUBLIC, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_missing_name);

	zval property_recoverable_default_value;
	ZVAL_FALSE(&property_recoverable_default_value);
	zend_string *property_recoverable_name = zend_string_init("recoverable", sizeof("recoverable") - 1, 1);
	zend_declare_typed_property(class_entry, property_recoverable_name, &property_recoverable_default_value, ZEND_ACC_PUBLIC, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_recoverable_name);

	return class_entry;
}

static zend_class_entry *register_class_Packed_IoException(zend_class_entry *class_entry_RuntimeException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Packed", "IoException", class_Packed_IoException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_RuntimeException);

	return class_entry;
}
