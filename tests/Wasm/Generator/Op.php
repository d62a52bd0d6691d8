<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm\Generator;

/** The opcodes that the generator names, and the types of the numeric ones. */
final class Op
{
    public const UNREACHABLE = "\x00";
    public const NOP = "\x01";
    public const BLOCK = "\x02";
    public const LOOP = "\x03";
    public const IF = "\x04";
    public const ELSE = "\x05";
    public const END = "\x0b";
    public const BR = "\x0c";
    public const BR_IF = "\x0d";
    public const BR_TABLE = "\x0e";
    public const RETURN = "\x0f";
    public const CALL = "\x10";
    public const CALL_INDIRECT = "\x11";
    public const DROP = "\x1a";
    public const SELECT = "\x1b";
    public const TYPED_SELECT = "\x1c\x01";
    public const LOCAL_GET = "\x20";
    public const LOCAL_SET = "\x21";
    public const LOCAL_TEE = "\x22";
    public const GLOBAL_GET = "\x23";
    public const GLOBAL_SET = "\x24";
    public const TABLE_GET = "\x25";
    public const TABLE_SET = "\x26";
    public const I32_LOAD8_U = "\x2d";
    public const MEMORY_SIZE = "\x3f\0";
    public const MEMORY_GROW = "\x40\0";
    public const I32_EQZ = "\x45";
    public const I32_LT_S = "\x48";
    public const F32_EQ = "\x5b";
    public const F64_EQ = "\x61";
    public const I32_ADD = "\x6a";
    public const I32_SUB = "\x6b";
    public const I32_DIV_U = "\x6e";
    public const I32_AND = "\x71";
    public const I32_OR = "\x72";
    public const I32_SHL = "\x74";
    public const I64_ADD = "\x7c";
    public const I64_MUL = "\x7e";
    public const I64_AND = "\x83";
    public const I64_OR = "\x84";
    public const F32_CONVERT_I32_U = "\xb3";
    public const F64_CONVERT_I32_U = "\xb8";
    public const I64_EXTEND_I32_U = "\xad";
    public const I32_REINTERPRET_F32 = "\xbc";
    public const I64_REINTERPRET_F64 = "\xbd";
    public const NULL_FUNCTION = "\xd0\x70";
    public const REF_IS_NULL = "\xd1";
    public const REF_FUNC = "\xd2";
    public const MEMORY_INIT = "\xfc\x08";
    public const DATA_DROP = "\xfc\x09";
    public const MEMORY_COPY = "\xfc\x0a\0\0";
    public const MEMORY_FILL = "\xfc\x0b\0";
    public const TABLE_INIT = "\xfc\x0c";
    public const ELEM_DROP = "\xfc\x0d";
    public const TABLE_COPY = "\xfc\x0e";
    public const TABLE_GROW = "\xfc\x0f";
    public const TABLE_SIZE = "\xfc\x10";
    public const TABLE_FILL = "\xfc\x11";
    public const NO_TYPE = "\x40";

    /** By type: the opcode and the width of each. */
    public const LOADS = [
        Binary::I32 => [["\x28", 4], ["\x2c", 1], ["\x2d", 1], ["\x2e", 2], ["\x2f", 2]],
        Binary::I64 => [["\x29", 8], ["\x30", 1], ["\x31", 1], ["\x32", 2], ["\x33", 2], ["\x34", 4], ["\x35", 4]],
        Binary::F32 => [["\x2a", 4]],
        Binary::F64 => [["\x2b", 8]],
    ];
    public const STORES = [
        Binary::I32 => [["\x36", 4], ["\x3a", 1], ["\x3b", 2]],
        Binary::I64 => [["\x37", 8], ["\x3c", 1], ["\x3d", 2], ["\x3e", 4]],
        Binary::F32 => [["\x38", 4]],
        Binary::F64 => [["\x39", 8]],
    ];

    /**
     * The first and last opcode, the operands and the result (i32, I64, f32, F64), and what is special about the
     * last operand: as a `divisor` or when `truncated` it can trap, and with `bits` those of a NaN would show.
     */
    private const NUMERIC = [
        [0x45, 0x45, 'i:i'], [0x46, 0x4f, 'ii:i'], [0x50, 0x50, 'I:i'], [0x51, 0x5a, 'II:i'],
        [0x5b, 0x60, 'ff:i'], [0x61, 0x66, 'FF:i'],
        [0x67, 0x69, 'i:i'], [0x6a, 0x6c, 'ii:i'], [0x6d, 0x70, 'ii:i', 'divisor'], [0x71, 0x78, 'ii:i'],
        [0x79, 0x7b, 'I:I'], [0x7c, 0x7e, 'II:I'], [0x7f, 0x82, 'II:I', 'divisor'], [0x83, 0x8a, 'II:I'],
        [0x8b, 0x91, 'f:f'], [0x92, 0x97, 'ff:f'], [0x98, 0x98, 'ff:f', 'bits'],
        [0x99, 0x9f, 'F:F'], [0xa0, 0xa5, 'FF:F'], [0xa6, 0xa6, 'FF:F', 'bits'],
        [0xa7, 0xa7, 'I:i'], [0xa8, 0xa9, 'f:i', 'truncated'], [0xaa, 0xab, 'F:i', 'truncated'],
        [0xac, 0xad, 'i:I'], [0xae, 0xaf, 'f:I', 'truncated'], [0xb0, 0xb1, 'F:I', 'truncated'],
        [0xb2, 0xb3, 'i:f'], [0xb4, 0xb5, 'I:f'], [0xb6, 0xb6, 'F:f'],
        [0xb7, 0xb8, 'i:F'], [0xb9, 0xba, 'I:F'], [0xbb, 0xbb, 'f:F'],
        [0xbc, 0xbc, 'f:i', 'bits'], [0xbd, 0xbd, 'F:I', 'bits'], [0xbe, 0xbe, 'i:f'], [0xbf, 0xbf, 'I:F'],
        [0xc0, 0xc1, 'i:i'], [0xc2, 0xc4, 'I:I'],
        [0xfc00, 0xfc01, 'f:i'], [0xfc02, 0xfc03, 'F:i'], [0xfc04, 0xfc05, 'f:I'], [0xfc06, 0xfc07, 'F:I'],
    ];

    /** @return list<array{string, string, ?string}> those with this result: opcode, operands, what is special */
    public static function numeric(string $result): array
    {
        static $byResult = [];
        foreach ($byResult === [] ? self::NUMERIC : [] as $row) {
            [$operands, $type] = explode(':', strtr($row[2], 'iIfF', implode(Binary::NUMBERS)));
            foreach (range($row[0], $row[1]) as $opcode) {
                $byResult[$type][] = [pack($opcode > 0xff ? 'n' : 'C', $opcode), $operands, $row[3] ?? null];
            }
        }
        return $byResult[$result];
    }

    /** An instruction with indexes or other unsigned immediates. */
    public static function with(string $opcode, int ...$immediates): string
    {
        return $opcode . implode(array_map(Binary::unsigned(...), $immediates));
    }

    public static function i32(int $value): string
    {
        return Binary::constant(Binary::I32, $value);
    }
}
