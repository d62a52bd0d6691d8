<?php

declare(strict_types=1);

namespace Packed\Cli\Stubs;

use Packed\Cli\Field;
use Packed\Cli\Record;

/** The return type of column(), which depends on the path. */
final class Columns
{
    /** Arrays and nesting multiply the paths, so only this many steps below a record's own fields are taken. */
    private const MAX_NESTED_STEPS = 256;

    private const ANY = '\Packed\TypedArray<int|float>';

    /** One condition for each class, not for each path: PHPStan recurses into conditions. */
    public static function type(Record $record): string
    {
        $conditions = '';
        $pathsByClass = self::pathsByClass($record);
        foreach ($pathsByClass as $class => $paths) {
            $conditions .= "(\$path is '" . implode("'|'", $paths) . "' ? $class : ";
        }
        return $conditions . self::ANY . str_repeat(')', count($pathsByClass));
    }

    /**
     * Goes breadth first, so that the shortest paths are the ones that get a type.
     *
     * @return array<string, list<string>>
     */
    private static function pathsByClass(Record $record): array
    {
        $paths = [];
        $steps = iterator_to_array(self::fieldSteps('', $record), false);
        $limit = count($steps) + self::MAX_NESTED_STEPS;
        for ($next = 0; $next < count($steps); $next++) {
            [$path, $owner, $field, $dimensions] = $steps[$next];
            if ($dimensions === [] && $field->hasTypedArray() && $field->bitWidth === null) {
                $paths[$field->typedArrayClass()][] = $path;
            }
            foreach (self::stepsBelow($path, $owner, $field, $dimensions) as $step) {
                if (count($steps) >= $limit) {
                    break;
                }
                $steps[] = $step;
            }
        }
        return $paths;
    }

    /** @return iterable<array{string, Record, Field, list<?int>}> the path, and the dimensions not yet indexed */
    private static function fieldSteps(string $prefix, Record $record): iterable
    {
        foreach ($record->fields as $field) {
            yield [$prefix . $field->name, $record, $field, $field->dimensions];
        }
    }

    /**
     * @param list<?int> $dimensions
     * @return iterable<array{string, Record, Field, list<?int>}>
     */
    private static function stepsBelow(string $path, Record $owner, Field $field, array $dimensions): iterable
    {
        $nested = $owner->nested($field);
        if ($dimensions === [] && $nested !== null) {
            yield from self::fieldSteps("$path.", $nested);
        }
        $length = $dimensions[0] ?? 0;
        // A long array would use up the steps that the fields after it need.
        if ($length <= self::MAX_NESTED_STEPS / 8 && ($nested !== null || $field->hasTypedArray())) {
            for ($index = 0; $index < $length; $index++) {
                yield ["{$path}[$index]", $owner, $field, array_slice($dimensions, 1)];
            }
        }
    }
}
