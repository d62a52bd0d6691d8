<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\BoundsException;
use Packed\LengthError;
use Packed\Tests\Bulk\Numbers;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Twins\ArrayTwin;
use Packed\Tests\Model\Twins\RecordsTwin;
use Packed\Tests\Model\Twins\View;
use Packed\Tests\Model\Types\Number;

/** Calls on all the elements of an object. */
final class Bulk extends Family
{
    /** The reference leaves out sums that overflow, and floats at the edge of the 64-bit integers. */
    private const LARGEST_FLOAT = 2.0 ** 62;

    #[Step(6)]
    public function export(View $view): void
    {
        [$name, $real] = $this->dice->pick([
            ['toArray', static fn ($view) => $view->toArray()],
            ['(array)', static fn ($view) => (array) $view],
            ['jsonSerialize', static fn ($view) => $view->jsonSerialize()],
        ]);
        $this->referee->check($name, [$view], static fn ($view) => $view->toArray(), $real);
    }

    #[Step(4)]
    public function equality(View $left, View $right): void
    {
        $right = $this->dice->chance(30) ? $this->checkClone($left) : $right;
        // The clone may have taken the place of its original in the pool.
        if ($left->object && $right) {
            $model = static fn ($left, $right) => $left->equals($right);
            $this->referee->check('==', [$left, $right], $model, static fn ($left, $right) => $left == $right);
        }
    }

    #[Step(4)]
    public function rearrange(ArrayTwin $array): void
    {
        $this->referee->call($array, ...$this->dice->pick([['reverse'], ['fill', $this->inputs->value($array->type)]]));
    }

    #[Step(5)]
    public function copyFrom(ArrayTwin $array, ArrayTwin $other): void
    {
        $source = $this->operand($array, $other, static fn (ArrayTwin $twin) => $twin->count <= $array->count);
        $this->referee->call($array, 'copyFrom', $source, $this->inputs->upTo($array->count - $source->count));
    }

    #[Step(3)]
    public function take(ArrayTwin|RecordsTwin $view, ArrayTwin $indexes): void
    {
        $this->referee->call($view, 'take', $indexes);
    }

    #[Step(3)]
    public function sortBy(RecordsTwin $records): void
    {
        $this->referee->call($records, 'sortBy', $this->dice->pick(array_keys($records->type->paths())));
    }

    #[Step(5)]
    public function order(ArrayTwin $array): void
    {
        $method = $this->dice->pick(['sort', 'sort', 'min', 'max', 'argsort']);
        $this->referee->check($method, [$array], static function ($array) use ($method) {
            $result = $array->bulk($method, [])->result;
            return $method === 'argsort' ? ArrayTwin::from(Number::of('uint32'), $result[1]) : $result;
        }, static fn ($array) => $array->$method());
    }

    #[Step(4)]
    public function search(ArrayTwin $array): void
    {
        [$value, $number] = [$this->inputs->sample($array->type), $this->inputs->upTo($array->count)];
        $methods = ['indexOf', 'topK'];
        if (is_array($values = Refusal::outcome($array->toArray(...)))) {
            $sorted = $ranks = Numbers::ranks($array->type->scalar, $values);
            sort($sorted);
            $methods = $sorted === $ranks ? [...$methods, 'lowerBound', 'upperBound'] : $methods;
        }
        $method = $this->dice->pick($methods);
        $arguments = ['indexOf' => [$value, $number], 'topK' => [$number]][$method] ?? [$value];
        $this->referee->check($method, [$array, ...$arguments], static function ($array) use ($method, $arguments) {
            Refusal::unless($method !== 'topK' || $arguments[0] >= 0, LengthError::class);
            $result = $array->bulk($method, $arguments)->result;
            $from = $arguments[1] ?? 0;
            Refusal::unless($from >= 0 && $from <= $array->count, BoundsException::class);
            return $result;
        }, static fn ($array) => $array->$method(...$arguments));
    }

    #[Step(6)]
    public function arithmetic(ArrayTwin $array, ArrayTwin $other): void
    {
        $operand = $this->dice->chance(40)
            ? $this->inputs->sample($array->type)
            : $this->operand($array, $other, static fn (ArrayTwin $twin) => $twin->count === $array->count);
        if ($operand instanceof ArrayTwin && !$array->type->scalar->isFloat && self::hasHugeFloats($operand)) {
            return;
        }
        $method = $this->dice->pick(['add', 'subtract', 'multiply']);
        $this->referee->check(
            $method,
            [$array, $operand],
            static fn ($array, $operand) => $array->bulk($method, [$operand])->result,
            static fn ($array, $operand) => $array->$method($operand),
        );
    }

    #[Step(3)]
    public function total(ArrayTwin $array, ArrayTwin $other): void
    {
        $other = $this->operand($array, $other, static fn (ArrayTwin $twin) => $twin->count === $array->count);
        if (self::hasHugeFloats($array) || self::hasHugeFloats($other)) {
            return;
        }
        [$method, $operands] = $this->dice->pick([['sum', []], ['dot', [$other]]]);
        $this->referee->check(
            $method,
            [$array, ...$operands],
            static function ($array, ...$operands) use ($method, &$reference) {
                $reference = $array->bulk($method, $operands);
                return $reference->result;
            },
            static function ($array, ...$operands) use ($method, &$reference) {
                $total = $array->$method(...$operands);
                $isClose = is_float($total) && abs($total - $reference?->result) <= $reference?->tolerance;
                return $isClose ? $reference->result : $total;
            },
        );
    }

    /** Mostly an array that fits, and then by preference one that overlaps. */
    private function operand(ArrayTwin $array, ArrayTwin $fallback, \Closure $fits): ArrayTwin
    {
        $candidates = [$fallback];
        foreach ($this->pool->all() as $twin) {
            if ($twin instanceof ArrayTwin && $fits($twin)) {
                $overlaps = $twin !== $array && $twin->storage === $array->storage;
                array_push($candidates, ...array_fill(0, $overlaps ? 8 : 2, $twin));
            }
        }
        return $this->dice->pick($candidates);
    }

    private static function hasHugeFloats(ArrayTwin $array): bool
    {
        $values = $array->type->scalar->isFloat ? Refusal::outcome($array->toArray(...)) : null;
        $isHuge = static fn (float $value) => is_finite($value) && abs($value) > self::LARGEST_FLOAT;
        return is_array($values) && array_filter($values, $isHuge) !== [];
    }
}
