<?php

declare(strict_types=1);

namespace Packed\Tests\Releases;

/** The extension's API as one fact a line, so that an addition changes no existing line. */
final class PublicApi
{
    public static function facts(): array
    {
        $extension = new \ReflectionExtension('packed');
        $facts = array_map(static fn ($name) => "ini $name", array_keys($extension->getINIEntries()));
        foreach ($extension->getClasses() as $class) {
            array_push($facts, ...self::ofClass($class));
        }
        sort($facts, SORT_STRING);
        return $facts;
    }

    private static function ofClass(\ReflectionClass $class): iterable
    {
        $isOwn = static fn ($member) => $member->class === $class->name && $member->isPublic();
        yield "$class->name exists";
        foreach ([...class_parents($class->name), ...$class->getInterfaceNames()] as $ancestor) {
            yield "$class->name is $ancestor";
        }
        foreach (array_filter($class->getReflectionConstants(), $isOwn) as $constant) {
            yield "$class->name::$constant->name";
        }
        foreach (array_filter($class->getProperties(), $isOwn) as $property) {
            yield "$class->name->$property->name: {$property->getType()}";
        }
        foreach (array_filter($class->getMethods(), $isOwn) as $method) {
            yield from self::ofMethod($method);
        }
    }

    private static function ofMethod(\ReflectionMethod $method): iterable
    {
        $name = $method->class . ($method->isStatic() ? '::' : '->') . $method->name . '()';
        yield "$name needs {$method->getNumberOfRequiredParameters()}, gives " . ($method->getReturnType() ?? 'void');
        foreach ($method->getParameters() as $position => $parameter) {
            $marks = ($parameter->isPassedByReference() ? '&' : '') . ($parameter->isVariadic() ? '...' : '');
            $default = '';
            if ($parameter->isDefaultValueAvailable()) {
                $value = $parameter->getDefaultValue();
                $default = ' = ' . ($value instanceof \UnitEnum ? $value->name : json_encode($value));
            }
            yield "$name #$position " . ($parameter->getType() ?? 'mixed') . " $marks\$$parameter->name$default";
        }
    }
}
