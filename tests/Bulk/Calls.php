<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Tests\Support\ScalarType;

/** Families of random calls. Each takes the source of inputs, the array's type, its length and a second type. */
final class Calls
{
    public static function reductions(Inputs $inputs, ScalarType $type, int $count, ScalarType $other): iterable
    {
        $memory = '';
        $target = $inputs->place($memory, $type, $inputs->values($type, $count));
        foreach (['sum', 'min', 'max'] as $method) {
            yield new Call($memory, $target, $method);
        }
        yield new Call($memory, $target, 'dot', [$target]);
        $operand = $inputs->place($memory, $other, $inputs->values($other, $count));
        yield new Call($memory, $target, 'dot', [$operand]);
        $isQuantised = $type->name === 'int8' && ($other->isFloat || $other->name === 'int8');
        if (($type->isFloat || $isQuantised) && $count > 0) {
            $rows = $inputs->dice->between(0, $count > 200 ? 2 : 9);
            $matrix = $inputs->place($memory, $type, $inputs->values($type, $count * $rows, 'small'));
            $vector = $inputs->place($memory, $other, $inputs->values($other, $count, 'small'));
            yield new Call($memory, $matrix, 'dotRows', [$vector]);
        }
    }

    public static function arithmetic(Inputs $inputs, ScalarType $type, int $count, ScalarType $other): iterable
    {
        $memory = '';
        $target = $inputs->place($memory, $type, $inputs->values($type, $count));
        $array = $inputs->place($memory, $other, $inputs->values($other, $count));
        $numberType = $inputs->dice->pick([$type, new ScalarType($type->isFloat ? 'float64' : 'int64')]);
        $number = $inputs->values($numberType, 1)[0];
        foreach (['add', 'subtract', 'multiply'] as $method) {
            yield new Call($memory, $target, $method, [$inputs->dice->pick([$array, $array, $number])]);
        }
    }

    public static function overlaps(Inputs $inputs, ScalarType $type, int $count, ScalarType $other): iterable
    {
        $memory = '';
        $target = $inputs->place($memory, $type, $inputs->values($type, $count, 'small'), 80);
        $shift = $inputs->dice->between(-3, 3) * $target->stride;
        $shifted = new Place($type, 80 + $shift, $count, $target->stride, $target->endian);
        $memory = $shifted->write($memory, $inputs->values($type, $count, 'small'));
        yield new Call($memory, $target, $inputs->dice->pick(['add', 'subtract', 'multiply']), [$shifted]);
        yield new Call($memory, $target, 'copyFrom', [$shifted, 0]);
        $small = $inputs->values($other, $count, 'small');
        $askew = $inputs->place($memory, $other, $small, $inputs->dice->between(72, 88));
        yield new Call($memory, $target, 'add', [$askew]);
        yield new Call($memory, $target, 'copyFrom', [$askew, 0]);
    }

    public static function moves(Inputs $inputs, ScalarType $type, int $count, ScalarType $other): iterable
    {
        $memory = '';
        $target = $inputs->place($memory, $type, $inputs->values($type, $count, 'wide'));
        yield new Call($memory, $target, 'reverse');
        yield new Call($memory, $target, 'fill', $inputs->values($type, 1));
        $offset = $inputs->dice->between(0, min($count, 3));
        $spread = $type->name === 'uint64' && $other->isFloat ? 'small' : null;
        $source = $inputs->place($memory, $other, $inputs->values($other, $count - $offset, $spread));
        yield new Call($memory, $target, 'copyFrom', [$source, $inputs->dice->between(0, $offset)]);
        if (!$other->isFloat) {
            $highest = min(max($count - $inputs->dice->pick([0, 1, 1, 1]), 0), $other->max());
            $indexes = array_map(static fn () => $inputs->dice->between(0, $highest), range(0, $count));
            $indexes = $inputs->place($memory, $other, $indexes);
            yield new Call($memory, $target, 'take', [$indexes]);
        }
    }

    public static function searches(Inputs $inputs, ScalarType $type, int $count): iterable
    {
        $memory = '';
        $values = $inputs->values($type, $count);
        $wanted = $inputs->dice->pick([...$values, ...$inputs->values($type, 1 + ($count >> 2))]);
        $target = $inputs->place($memory, $type, $values);
        $dice = $inputs->dice;
        yield new Call($memory, $target, 'indexOf', [$wanted, $dice->pick([0, $dice->between(0, $count)])]);
        yield new Call($memory, $target, 'topK', [$dice->pick([0, 1, 10, $dice->between(0, $count), PHP_INT_MAX])]);
        yield new Call($memory, $target, 'sort');
        yield new Call($memory, $target, 'argsort');
        $memory = $target->write($memory, self::sorted($type, $values));
        yield new Call($memory, $target, 'lowerBound', [$wanted]);
        yield new Call($memory, $target, 'upperBound', [$wanted]);
    }

    public static function sortPatterns(Inputs $inputs, ScalarType $type): iterable
    {
        $random = $inputs->values($type, $inputs->dice->between(10000, 20000), 'wide');
        $sorted = self::sorted($type, array_slice($random, 0, $inputs->dice->between(300, 2500)));
        $ends = $type->isFloat ? [-INF, INF, NAN, -0.0, 0.0] : [$type->min(), $type->max(), 0, $type->min() ? -1 : 1];
        $patterns = [
            $random,
            $sorted,
            array_reverse($sorted),
            [...$sorted, ...array_reverse($sorted)],
            array_fill(0, count($sorted), $inputs->dice->pick($ends)),
            $inputs->values($type, count($sorted), 'small'),
            array_map(static fn () => $inputs->dice->pick($ends), $sorted),
        ];
        foreach ($patterns as $values) {
            $memory = '';
            $target = $inputs->place($memory, $type, $values);
            yield new Call($memory, $target, 'sort');
            yield new Call($memory, $target, 'argsort');
        }
    }

    private static function sorted(ScalarType $type, array $values): array
    {
        $ranks = Numbers::ranks($type, $values);
        asort($ranks);
        return array_values(array_replace($ranks, $values));
    }
}
