<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Tests\Support\ScalarType;

/** Families of random calls. Each takes the dice, the array's type, its length and a second type. */
final class Calls
{
    public static function reductions(Dice $dice, ScalarType $type, int $count, ScalarType $other): iterable
    {
        $memory = '';
        $target = $dice->place($memory, $type, $dice->values($type, $count));
        foreach (['sum', 'min', 'max'] as $method) {
            yield new Call($memory, $target, $method);
        }
        yield new Call($memory, $target, 'dot', [$target]);
        $operand = $dice->place($memory, $other, $dice->values($other, $count));
        yield new Call($memory, $target, 'dot', [$operand]);
        if ($type->isFloat && $count > 0) {
            $rows = $dice->int(0, $count > 200 ? 2 : 9);
            $matrix = $dice->place($memory, $type, $dice->values($type, $count * $rows, 'small'));
            $vector = $dice->place($memory, $other, $dice->values($other, $count, 'small'));
            yield new Call($memory, $matrix, 'dotRows', [$vector]);
        }
    }

    public static function arithmetic(Dice $dice, ScalarType $type, int $count, ScalarType $other): iterable
    {
        $memory = '';
        $target = $dice->place($memory, $type, $dice->values($type, $count));
        $array = $dice->place($memory, $other, $dice->values($other, $count));
        $numberType = $dice->pick([$type, new ScalarType($type->isFloat ? 'float64' : 'int64')]);
        $number = $dice->values($numberType, 1)[0];
        foreach (['add', 'subtract', 'multiply'] as $method) {
            yield new Call($memory, $target, $method, [$dice->pick([$array, $array, $number])]);
        }
    }

    public static function overlaps(Dice $dice, ScalarType $type, int $count, ScalarType $other): iterable
    {
        $memory = '';
        $target = $dice->place($memory, $type, $dice->values($type, $count, 'small'), 80);
        $shift = $dice->int(-3, 3) * $target->stride;
        $shifted = new Place($type, 80 + $shift, $count, $target->stride, $target->endian);
        $memory = $shifted->write($memory, $dice->values($type, $count, 'small'));
        yield new Call($memory, $target, $dice->pick(['add', 'subtract', 'multiply']), [$shifted]);
        yield new Call($memory, $target, 'copyFrom', [$shifted, 0]);
        $askew = $dice->place($memory, $other, $dice->values($other, $count, 'small'), $dice->int(72, 88));
        yield new Call($memory, $target, 'add', [$askew]);
        yield new Call($memory, $target, 'copyFrom', [$askew, 0]);
    }

    public static function moves(Dice $dice, ScalarType $type, int $count, ScalarType $other): iterable
    {
        $memory = '';
        $target = $dice->place($memory, $type, $dice->values($type, $count, 'wide'));
        yield new Call($memory, $target, 'reverse');
        yield new Call($memory, $target, 'fill', $dice->values($type, 1));
        $offset = $dice->int(0, min($count, 3));
        $spread = $type->name === 'uint64' && $other->isFloat ? 'small' : null;
        $source = $dice->place($memory, $other, $dice->values($other, $count - $offset, $spread));
        yield new Call($memory, $target, 'copyFrom', [$source, $dice->int(0, $offset)]);
        if (!$other->isFloat) {
            $highest = min(max($count - $dice->pick([0, 1, 1, 1]), 0), $other->max());
            $indexes = array_map(static fn () => $dice->int(0, $highest), range(0, $count));
            $indexes = $dice->place($memory, $other, $indexes);
            yield new Call($memory, $target, 'take', [$indexes]);
        }
    }

    public static function searches(Dice $dice, ScalarType $type, int $count): iterable
    {
        $memory = '';
        $values = $dice->values($type, $count);
        $wanted = $dice->pick([...$values, ...$dice->values($type, 1 + ($count >> 2))]);
        $target = $dice->place($memory, $type, $values);
        yield new Call($memory, $target, 'indexOf', [$wanted, $dice->pick([0, $dice->int(0, $count)])]);
        yield new Call($memory, $target, 'topK', [$dice->pick([0, 1, 10, $dice->int(0, $count), PHP_INT_MAX])]);
        yield new Call($memory, $target, 'sort');
        yield new Call($memory, $target, 'argsort');
        $memory = $target->write($memory, self::sorted($type, $values));
        yield new Call($memory, $target, 'lowerBound', [$wanted]);
        yield new Call($memory, $target, 'upperBound', [$wanted]);
    }

    public static function sortPatterns(Dice $dice, ScalarType $type): iterable
    {
        $random = $dice->values($type, $dice->int(10000, 20000), 'wide');
        $sorted = self::sorted($type, array_slice($random, 0, $dice->int(300, 2500)));
        $ends = $type->isFloat ? [-INF, INF, NAN, -0.0, 0.0] : [$type->min(), $type->max(), 0, $type->min() ? -1 : 1];
        $patterns = [
            $random,
            $sorted,
            array_reverse($sorted),
            [...$sorted, ...array_reverse($sorted)],
            array_fill(0, count($sorted), $dice->pick($ends)),
            $dice->values($type, count($sorted), 'small'),
            array_map(static fn () => $dice->pick($ends), $sorted),
        ];
        foreach ($patterns as $values) {
            $memory = '';
            $target = $dice->place($memory, $type, $values);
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
