<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm\Generator;

/** Pieces of WebAssembly's binary format. A list of types is a string, with one byte for each. */
final class Binary
{
    public const HEADER = "\0asm\1\0\0\0";

    public const I32 = "\x7f";
    public const I64 = "\x7e";
    public const F32 = "\x7d";
    public const F64 = "\x7c";
    public const FUNCREF = "\x70";
    public const NUMBERS = [self::I32, self::I64, self::F32, self::F64];

    private const SECTIONS = [
        'custom', 'type', 'import', 'function', 'table', 'memory', 'global', 'export', 'start', 'element', 'code',
        'data', 'data count',
    ];

    public static function unsigned(int $value): string
    {
        return $value < 0x80 ? chr($value) : chr($value & 0x7f | 0x80) . self::unsigned($value >> 7);
    }

    public static function signed(int $value): string
    {
        $isLast = $value >= -64 && $value < 64;
        return $isLast ? chr($value & 0x7f) : chr($value & 0x7f | 0x80) . self::signed($value >> 7);
    }

    public static function sized(string $bytes): string
    {
        return self::unsigned(strlen($bytes)) . $bytes;
    }

    /** @param list<string> $items */
    public static function vector(array $items): string
    {
        return self::unsigned(count($items)) . implode($items);
    }

    public static function signature(string $parameters, string $results): string
    {
        return "\x60" . self::sized($parameters) . self::sized($results);
    }

    public static function constant(string $type, int|float $value): string
    {
        return match ($type) {
            self::I32 => "\x41" . self::signed($value << 32 >> 32),
            self::I64 => "\x42" . self::signed($value),
            self::F32 => "\x43" . pack('g', $value),
            self::F64 => "\x44" . pack('e', $value),
        };
    }

    /** @param array<string, string|list<string>> $sections by name: the contents, or the items of a vector */
    public static function module(array $sections): string
    {
        $bytes = self::HEADER;
        foreach ($sections as $name => $contents) {
            $bytes .= chr(array_flip(self::SECTIONS)[$name]);
            $bytes .= self::sized(is_array($contents) ? self::vector($contents) : $contents);
        }
        return $bytes;
    }
}
