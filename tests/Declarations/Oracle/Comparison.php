<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

use Packed\Layout;
use Packed\Struct;

/** Holds our layouts of some records against Clang's: size, alignment, and each member's place, size and sign. */
final class Comparison
{
    /**
     * @param array<string, Layout> $layouts by the C name of each, as in "struct Point"
     * @return array<string, list<string>> what differs, for each record in which anything does
     */
    public static function differences(Clang $clang, string $source, array $layouts): array
    {
        $names = array_keys($layouts);
        $members = $clang->members($source, array_combine($names, $names));
        [$differences, $claims, $subjects] = [[], [], []];
        foreach ($layouts as $name => $layout) {
            $fields = iterator_to_array(self::fieldsOf($layout));
            $places = array_map(fn ($field) => [8 * $field['offset'] + $field['bitOffset'], $field['bitWidth']], $fields);
            foreach (array_keys($places + $members[$name]) as $path) {
                [$ours, $theirs] = [json_encode($places[$path] ?? null), json_encode($members[$name][$path] ?? null)];
                if ($ours !== $theirs) {
                    $differences[$name][] = "[bit, width] of $path is $theirs, not $ours";
                }
            }
            foreach (self::claims($name, $layout, array_intersect_key($fields, $members[$name])) as $claim => $value) {
                [$claims[$claim], $subjects[$claim]] = [$value, $name];
            }
        }
        $values = $clang->evaluate($source, array_combine(array_keys($claims), array_keys($claims)));
        foreach (array_diff_assoc($values, $claims) as $claim => $value) {
            $differences[$subjects[$claim]][] = "$claim is $value, not $claims[$claim]";
        }
        return $differences;
    }

    /** The fields of a record and of those in it, by path, with offsets from the start of the outermost. */
    public static function fieldsOf(Layout $layout, string $prefix = '', int $base = 0): iterable
    {
        $struct = $layout->new();
        foreach ($layout->fields() as $name => $field) {
            $field['offset'] += $base;
            yield "$prefix$name" => $field;
            if (preg_match('/^(struct|union)[^[]*$/', $field['type']) && $struct->$name instanceof Struct) {
                yield from self::fieldsOf($struct->$name->layout(), "$prefix$name.", $field['offset']);
            }
        }
    }

    /** C expressions, each with the value that our layout gives it. */
    public static function claims(string $name, Layout $layout, array $fields): iterable
    {
        yield "sizeof($name)" => $layout->size;
        yield "_Alignof($name)" => $layout->alignment;
        foreach ($fields as $path => ['type' => $type, 'size' => $size, 'bitWidth' => $width]) {
            $member = "(($name *) 0)->$path";
            if ($width === null && !str_contains($type, '[]')) {
                yield "sizeof($member)" => $size;
            }
            if (preg_match('/^(u?)int\d+$/', $type, $match)) {
                $isNegative = $width === null
                    ? "(__typeof__($member)) -1 < (__typeof__($member)) 0"
                    : "(const $name) {.$path = -1}.$path < 0";
                yield $isNegative => (int) ($match[1] === '');
            }
        }
    }
}
