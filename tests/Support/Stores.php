<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

/** Every way to store one number, callable from strict and from weak code. */
final class Stores
{
    /** Each stores $value as $type and returns what reads back. */
    private const ROUTES = [
        'element' => '$a = $type->zeros(1); $a[0] = $value; return $a[0];',
        'append' => '$a = $type->zeros(0); $a[] = $value; return $a[0];',
        'offsetSet' => '$a = $type->zeros(1); $a->offsetSet(0, $value); return $a->offsetGet(0);',
        'from array' => 'return $type->arrayClass::from([$value])[0];',
        'from iterator' => 'return $type->arrayClass::from(new ArrayIterator([$value]))[0];',
        'extend' => '$a = $type->zeros(1); $a->extend([$value]); return $a[1];',
        'stepped window' => '$a = $type->zeros(3); $w = $a->window(0, 2, 2); $w[1] = $value; return $a[2];',
        'big-endian view' => '$a = $type->arrayClass::view(new Buffer(9), 1, 1, Endian::Big);
            $a[0] = $value; return $a[0];',
        'buffer' => '$b = new Buffer(9); $b->{$type->setter}(1, $value); return $b->{$type->name}(1);',
        'field' => '$s = $type->record()->new(); $s->value = $value; return $s->value;',
        'field by key' => '$s = $type->record()->new(); $s["value"] = $value; return $s->value;',
        'array field' => '$s = $type->record()->new(); $s->list = [$value]; return $s->list[0];',
        'array field element' => '$s = $type->record()->new(); $s->list[1] = $value; return $s->list[1];',
        'new' => 'return $type->record()->new(["value" => $value])->value;',
        'encode' => '$l = $type->record(); return $l->decode($l->encode(["value" => $value]))["value"];',
        'record' => '$a = $type->record()->newArray(); $a[] = ["value" => $value]; return $a[0]->value;',
    ];

    public static function routes(): iterable
    {
        foreach (array_keys(self::ROUTES) as $route) {
            yield $route => [$route];
        }
    }

    /** strict_types is fixed when code is compiled, so the route is compiled once for each mode. */
    public static function compile(string $route, bool $strict): \Closure
    {
        return eval(sprintf(
            'declare(strict_types=%d); use Packed\{Buffer, Endian}; return function ($type, $value) { %s };',
            $strict,
            self::ROUTES[$route],
        ));
    }
}
