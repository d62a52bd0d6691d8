<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

/** The variables of generated code. A name has the same type in every function. */
final class Variables
{
    /** The declared type, the pattern of an argument if not the variable itself, and a constant of that type. */
    public const ALL = [
        'i' => ['int', '<passed>', '3'], 'j' => ['int', '<passed>', '-1'], 'n' => ['int', '<byte>', 'SEVEN'],
        'k' => ['int', '<index>', '2'], 'f' => ['float', '<number>', '1'], 'g' => ['float', '<float>', 'HALF'],
        'b' => ['bool', '<bool>', 'true'], 's' => ['string', '<long>', '"0123456789 abcdefg"'],
        't' => ['string', '<long>', 'WORD . "0123456789abc"'], 'slice' => ['string', '<slice>', '"slice"'],
        'x' => ['mixed', '<any>', '4'], 'y' => ['mixed', '<int>', '1'], 'count' => ['?int', null, 'null'],
        'word' => ['?string', null, 'null'], 'list' => ['array', '<list>', '[1, 2, 3, 4, 5, 6, 7, 8, 9]'],
        'copy' => ['array', '<list>', '[9, 8, 7, 6, 5, 4, 3, 2, 1]'], 'map' => ['array', null, '["a" => 1]'],
        'table' => ['array', null, '[]'], 'values' => ['array', null, '[]'], 'kept' => ['array', null, '[]'],
        'mixed' => ['array'], 'words' => ['array'], 'grid' => ['iterable'], 'fields' => ['array'],
        'o' => ['Holder', '<holder>'], 'v' => ['Value', '<value>', 'new Value(1, "default")'],
        'maybe' => ['?Value', '<optional>', 'null'], 'witness' => ['?Witness', '<guest>', 'null'],
        'ints' => ['\Packed\TypedArray'], 'alias' => ['object'], 'column' => ['\Countable'],
        'reals' => ['\Packed\TypedArray'], 'buffer' => ['\Packed\Buffer'], 'rows' => ['\Packed\StructArray'],
        'row' => ['\Packed\Struct', '<record>'], 'other' => ['\Packed\Struct', '<record>'],
        'head' => ['\Packed\Struct'], 'layout' => ['\Packed\Layout'], 'reader' => ['\Packed\Reader'],
        'feed' => ['\Packed\Reader'], 'part' => ['\Packed\Reader'], 'twin' => ['\Packed\Reader'],
        'writer' => ['\Packed\Writer'], 'weak' => ['\WeakMap'], 'fixed' => ['\SplFixedArray'],
        'call' => ['\Closure'],
    ];

    /** @return list<string> */
    public static function usedIn(string $code): array
    {
        preg_match_all('/\$(\w+)/', $code, $uses);
        return array_values(array_intersect(array_keys(self::ALL), $uses[1]));
    }

    public static function list(array $names): string
    {
        return implode(', ', array_map(fn ($name) => "\$$name", $names));
    }

    /** Makes code that works on `$o` the body of one of its methods. */
    public static function onThis(string $code): string
    {
        return preg_match('/\$o = /', $code) ? "\$o = \$this;\n$code" : preg_replace('/\$o\b/', '$this', $code);
    }
}
