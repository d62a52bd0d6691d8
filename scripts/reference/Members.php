<?php

declare(strict_types=1);

namespace Packed\Reference;

use ReflectionClass;
use ReflectionMethod;
use ReflectionParameter;
use ReflectionType;
use UnitEnum;

/** Spells out what a class itself declares. */
final class Members
{
    /**
     * @param ReflectionClass<object> $class
     * @return iterable<string, string> the summary of each, by its declaration
     */
    public static function of(ReflectionClass $class): iterable
    {
        foreach ($class->getReflectionConstants() as $constant) {
            if ($constant->class === $class->name) {
                $declaration = $constant->isEnumCase()
                    ? "case $constant->name"
                    : "const $constant->name = " . self::value($constant->getValue());
                yield $declaration => (new Docblock($constant->getDocComment()))->summary;
            }
        }
        // The rest of an enum is PHP's own.
        if ($class->isEnum()) {
            return;
        }
        foreach ($class->getProperties() as $property) {
            if ($property->class === $class->name) {
                $doc = new Docblock($property->getDocComment());
                $type = self::type($property->getType(), $doc->tag('phpstan-var'));
                yield ($property->isReadOnly() ? 'readonly ' : '') . "$type \$$property->name" => $doc->summary;
            }
        }
        foreach ($class->getMethods() as $method) {
            if ($method->class === $class->name) {
                $doc = new Docblock($method->getDocComment());
                yield self::signature($method, $doc) => $doc->summary;
            }
        }
    }

    public static function withoutNamespace(string $text): string
    {
        return str_replace(['Packed\\Wasm\\', '\\Packed\\', 'Packed\\', '\\'], '', $text);
    }

    private static function signature(ReflectionMethod $method, Docblock $doc): string
    {
        $parameters = array_map(static fn ($parameter) => self::parameter($parameter, $doc), $method->getParameters());
        $result = self::type($method->getReturnType(), $doc->tag('phpstan-return'));

        return ($method->isStatic() ? 'static ' : '')
            . "$method->name(" . implode(', ', $parameters) . ')'
            . ($result === '' ? '' : ": $result");
    }

    private static function parameter(ReflectionParameter $parameter, Docblock $doc): string
    {
        return self::type($parameter->getType(), $doc->tag('(?:phpstan-)?param', $parameter->name))
            . ' ' . ($parameter->isPassedByReference() ? '&' : '') . ($parameter->isVariadic() ? '...' : '')
            . "\$$parameter->name"
            . ($parameter->isDefaultValueAvailable() ? ' = ' . self::value($parameter->getDefaultValue()) : '');
    }

    /** PHPStan's type where PHP's says too little. Elsewhere it would only be harder to read. */
    private static function type(?ReflectionType $native, ?string $documented): string
    {
        $isVague = in_array((string) $native, ['', 'array', '?array', 'iterable', 'Iterator'], true);
        $type = $isVague && $documented !== null ? $documented : (string) $native;

        return self::withoutNamespace(str_replace(['covariant ', 'contravariant '], '', $type));
    }

    private static function value(mixed $value): string
    {
        return match (true) {
            $value === null => 'null',
            $value === [] => '[]',
            $value instanceof UnitEnum => self::withoutNamespace($value::class) . "::$value->name",
            default => var_export($value, true),
        };
    }
}
