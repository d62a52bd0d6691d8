#include "engine/place.h"

#include "zend_exceptions.h"
#include "zend_smart_str.h"

bool pk_place_is_operand(const pk_place *place)
{
    return place->parent ? pk_place_is_operand(place->parent) : place->is_operand;
}

static void append_path(smart_str *text, const pk_place *place)
{
    if (!place->parent) {
        smart_str_appends(text, place->name);
        return;
    }
    append_path(text, place->parent);
    if (place->name) {
        smart_str_append_printf(text, ".%s", place->name);
    } else {
        smart_str_append_printf(text, "[%zu]", place->index);
    }
}

void pk_throw_at(zend_class_entry *class_entry, const pk_place *place, const char *format, ...)
{
    smart_str text = {0};
    if (place->parent) {
        smart_str_appends(&text, place->name ? "Field " : "Element ");
    }
    append_path(&text, place);
    smart_str_appendc(&text, ' ');

    va_list arguments;
    va_start(arguments, format);
    php_printf_to_smart_str(&text, format, arguments);
    va_end(arguments);

    smart_str_0(&text);
    zend_throw_exception(class_entry, ZSTR_VAL(text.s), 0);
    smart_str_free(&text);
}

bool pk_throw_wrong_type(const pk_place *place, const char *expected, const zval *given)
{
    const char *name =
        Z_TYPE_P(given) == IS_OBJECT ? ZSTR_VAL(Z_OBJCE_P(given)->name) : zend_zval_type_name(given);
    pk_throw_at(zend_ce_type_error, place, "must be of type %s, %s given", expected, name);
    return false;
}
