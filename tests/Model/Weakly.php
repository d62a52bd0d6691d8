<?php

namespace Packed\Tests\Model;

/** Operations in a file without strict_types, where values are converted and objects may stand for strings. */
final class Weakly
{
    public static function call(object $target, string $method, array $arguments): mixed
    {
        return $target->$method(...$arguments);
    }

    public static function assignElement(object $target, mixed $key, mixed $value): void
    {
        $target[$key] = $value;
    }

    public static function append(object $target, mixed $value): void
    {
        $target[] = $value;
    }

    public static function assignField(object $target, string $name, mixed $value): void
    {
        $target->$name = $value;
    }
}
