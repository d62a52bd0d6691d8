<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

use Packed\Tests\Support\Dice;

/** What surrounds the sites of one file, and so decides what `unpack`, `substr` or `ord` means there. */
final class Scope
{
    private const FUNCTIONS = ['unpack', 'pack', 'substr', 'ord', 'current', 'reset', 'array_values'];

    private function __construct(
        public readonly string $opening,
        /** Statements that run after half of the sites have run once. */
        public readonly string $midway = '',
        public readonly string $closing = '',
    ) {
    }

    /** Takes each kind of scope in turn. */
    public static function numbered(int $number, Dice $dice): self
    {
        $start = ($dice->chance(40) ? 'declare(strict_types=1); ' : '');
        $namespace = "{$start}namespace Unit$number;";
        $own = ['unpack', 'substr', 'ord', 'pack', 'current', 'array_values', 'reset'][intdiv($number, 10) % 7];
        $several = array_unique([$own, $dice->pick(self::FUNCTIONS), $dice->pick(self::FUNCTIONS)]);
        $declarations = implode("\n", array_map(self::standIn(...), $several));

        return match ($number % 10) {
            0, 1 => new self($start),
            2, 3 => new self($namespace),
            4 => new self("$namespace use function " . implode(', ', self::FUNCTIONS) . ';'),
            5 => new self("$namespace\n$declarations"),
            6 => new self($namespace, closing: $declarations),
            7 => new self($namespace, midway: $declarations),
            8 => new self(
                "$namespace use function Other$number\\{{$own}};",
                closing: "namespace Other$number;\n" . self::standIn($own),
            ),
            // The names that a guard might use mean something else here.
            9 => new self("$namespace use function strrev as strlen, is_array as is_string, is_null as is_int, "
                . 'is_string as defined' . $dice->pick([';', ', crc32 as ord;', ', strstr as substr;'])),
        };
    }

    private static function standIn(string $function): string
    {
        return "function $function(...\$arguments) { echo 'own $function '; return \\$function(...\$arguments); }";
    }
}
