<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\BoundsException;
use Packed\Tests\Support\ScalarType;

/** What each bulk method should do, one element at a time. */
final class Reference
{
    /** The values that the call writes, by index. */
    public array $written = [];
    /** How far a float result may be off. */
    public float $tolerance = 0.0;
    public readonly mixed $result;
    private readonly ScalarType $type;
    private readonly array $values;

    public function __construct(private readonly Call $call)
    {
        $this->type = $call->target->type;
        $this->values = $call->target->read($call->memory);
        $this->result = match ($call->method) {
            'add', 'subtract', 'multiply' => $this->arithmetic(...$call->arguments),
            'min', 'max' => $this->extreme($call->method),
            'lowerBound', 'upperBound' => $this->bound(...$call->arguments),
            default => $this->{$call->method}(...$call->arguments),
        };
    }

    private function write(array $values): ?array
    {
        $misfit = array_search(null, $values, true);
        if ($misfit !== false) {
            return ['thrown' => \ValueError::class, 'message' => "[$misfit]"];
        }
        $this->written = $values;
        return null;
    }

    private function fill(int|float $value): ?array
    {
        return $this->write(array_fill(0, count($this->values), $value));
    }

    private function reverse(): ?array
    {
        return $this->write(array_reverse($this->values));
    }

    private function copyFrom(Place $source, int $offset): ?array
    {
        $converted = [];
        foreach ($source->read($this->call->memory) as $i => $value) {
            $converted[$offset + $i] = Numbers::convert($this->type, $source->type, $value);
        }
        return $this->write($converted);
    }

    private function arithmetic(Place|int|float $operand): ?array
    {
        $int64 = new ScalarType('int64');
        if ($operand instanceof Place) {
            [$other, $operands] = [$operand->type, $operand->read($this->call->memory)];
        } else {
            $other = $this->type->name === 'uint64' || $this->type->isFloat ? $this->type : $int64;
            $operands = array_fill(0, count($this->values), $operand);
        }
        if ($other->isFloat && !$this->type->isFloat) {
            $operands = array_map(static fn ($value) => Numbers::convert($int64, $other, $value), $operands);
            if (in_array(null, $operands, true)) {
                return $this->write($operands);
            }
        }
        $operate = fn ($a, $b) => Numbers::operate($this->call->method, $this->type, $a, $other, $b);
        return $this->write(array_map($operate, $this->values, $operands));
    }

    private function sum(): int|float
    {
        return $this->total($this->values, new ScalarType('int8'), array_fill(0, count($this->values), 1));
    }

    private function dot(Place $other): int|float
    {
        return $this->total($this->values, $other->type, $other->read($this->call->memory));
    }

    private function dotRows(Place $vector): array
    {
        $isExact = !$this->type->isFloat && !$vector->type->isFloat;
        $type = new ScalarType($isExact ? 'int32' : ($this->type->width === 8 ? 'float64' : 'float32'));
        $factors = $vector->read($this->call->memory);
        $total = fn ($row) => $this->total($row, $vector->type, $factors);
        $dot = $isExact ? $total : fn ($row) => Numbers::round($type, $total($row));
        return [$type->arrayClass, array_map($dot, array_chunk($this->values, $vector->count))];
    }

    private function total(array $values, ScalarType $other, array $factors): int|float
    {
        if (!$this->type->isFloat && !$other->isFloat) {
            $total = Wide::ZERO;
            foreach ($values as $i => $value) {
                $factor = Wide::of($factors[$i], $other->name === 'uint64');
                $total = Wide::addProduct($total, Wide::of($value, $this->type->name === 'uint64'), $factor);
            }
            return Wide::toInt($total) ?? Wide::toFloat($total);
        }
        $sum = $error = $size = 0.0;
        foreach ($values as $i => $value) {
            $term = Numbers::toFloat($this->type, $value) * Numbers::toFloat($other, $factors[$i]);
            $next = $sum + $term;
            $error += abs($sum) >= abs($term) ? $sum - $next + $term : $term - $next + $sum;
            $sum = $next;
            $size += abs($term);
        }
        $this->tolerance = 16 * PHP_FLOAT_EPSILON * $size;
        return is_finite($sum) ? $sum + $error : $sum;
    }

    private function extreme(string $pick): int|float|array
    {
        if ($this->values === []) {
            return ['thrown' => \ValueError::class, 'message' => "has no {$pick}imum"];
        }
        $ranks = Numbers::ranks($this->type, $this->values, true);
        return array_filter($this->values, 'is_nan') ? NAN : $this->values[array_search($pick($ranks), $ranks, true)];
    }

    private function order(bool $signedZeros = false): array
    {
        $ranks = Numbers::ranks($this->type, $this->values, $signedZeros);
        asort($ranks);
        return array_keys($ranks);
    }

    private function sort(): ?array
    {
        return $this->write(array_map(fn ($index) => $this->values[$index], $this->order(true)));
    }

    private function argsort(): array
    {
        return ['Packed\Uint32Array', $this->order()];
    }

    private function topK(int $count): array
    {
        $ranks = Numbers::ranks($this->type, $this->values);
        arsort($ranks);
        $highest = array_slice($ranks, 0, $count, true);
        return array_replace($highest, array_intersect_key($this->values, $highest));
    }

    private function take(Place $indexes): array
    {
        $taken = [];
        foreach ($indexes->read($this->call->memory) as $index) {
            if (!isset($this->values[$index])) {
                return ['thrown' => BoundsException::class, 'message' => "Index $index is outside"];
            }
            $taken[] = $this->values[$index];
        }
        return [$this->type->arrayClass, $taken];
    }

    private function indexOf(int|float $value, int $from): ?int
    {
        $index = array_search($value, array_slice($this->values, $from, null, true), true);
        return $index === false ? null : $index;
    }

    private function bound(int|float $value): int
    {
        $limit = Numbers::ranks($this->type, [$value])[0];
        $upper = $this->call->method === 'upperBound';
        $counts = static fn ($rank) => $upper ? $rank <= $limit : $rank < $limit;
        return count(array_filter(Numbers::ranks($this->type, $this->values), $counts));
    }
}
