<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\BoundsException;
use Packed\Endian;
use Packed\Tests\Bulk\Call;
use Packed\Tests\Bulk\Numbers;
use Packed\Tests\Bulk\Place;
use Packed\Tests\Bulk\Reference;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Number;

/** A typed array. */
final class ArrayTwin extends Sequence
{
    /** The last call computed elements, and no rule says which bits a computed NaN has. */
    private bool $mayHaveNewNans = false;

    public static function from(Number $type, iterable|View $values): self
    {
        $array = self::owning($type, '');
        $array->extend($values);
        return $array;
    }

    public function objectClass(): string
    {
        return $this->type->scalar->arrayClass;
    }

    public function verify(): void
    {
        if ($this->mayHaveNewNans && $this->type->scalar->isFloat && $this->object->count() === $this->count) {
            $actual = str_split($this->object->toBytes($this->type->endian), $this->type->size);
            $isNan = fn (string $bytes) => is_nan($this->type->decode($bytes));
            $this->replace(array_filter(array_intersect_key($actual, array_filter($this->elements(), $isNan)), $isNan));
        }
        $this->mayHaveNewNans = false;
        parent::verify();
    }

    public function extend(iterable|View $values): void
    {
        $this->requireResizable();
        $bytes = $values instanceof View ? $this->type->convert($values) : '';
        foreach ($values instanceof View ? [] : $values as $value) {
            $bytes .= $this->type->encode($value, false);
        }
        $this->appendBytes($bytes);
        $this->mayHaveNewNans = $values instanceof View;
    }

    public function pop(): int|float
    {
        $this->requireResizable();
        Refusal::unless($this->count > 0, \ValueError::class);
        $last = $this->get($this->count - 1);
        $this->resize($this->count - 1);
        return $last;
    }

    public function fill(mixed $value): void
    {
        $this->requireWritable();
        $this->replace(array_fill(0, $this->count, $this->type->encode($value, false)));
    }

    public function reverse(): void
    {
        $this->requireWritable();
        $this->replace(array_reverse($this->elements()));
    }

    public function copyFrom(self $source, int $offset): void
    {
        $this->requireWritable();
        $source->elements();
        Refusal::unless($offset >= 0 && $offset + $source->count <= $this->count, BoundsException::class);
        foreach (str_split($this->type->convert($source), $this->type->size) as $i => $bytes) {
            $this->replace([$offset + $i => $bytes]);
        }
        $this->mayHaveNewNans = true;
    }

    public function atomicAdd(int $index, int $delta): int
    {
        $old = $this->atomicElement($index);
        $sum = Numbers::operate('add', $this->type->scalar, $old, Number::of('int64')->scalar, $delta);
        $this->set($index, $sum ?? throw new Refusal(\ValueError::class));
        return $old;
    }

    public function compareExchange(int $index, int $expected, int $value): bool
    {
        $old = $this->atomicElement($index);
        $this->type->encode($expected, false);
        $this->type->encode($value, false);
        $this->set($index, $old === $expected ? $value : $old);
        return $old === $expected;
    }

    /** Any other bulk method, by the reference that the bulk tests use. */
    public function bulk(string $method, array $arguments): Reference
    {
        $writes = in_array($method, ['sort', 'add', 'subtract', 'multiply'], true);
        if ($writes) {
            $this->requireWritable();
        }
        $memory = '';
        $operand = $arguments[0] ?? null;
        if ($operand instanceof self) {
            $arguments[0] = $operand->placeIn($memory);
        }
        $target = $this->placeIn($memory);
        Refusal::unless(!$operand instanceof self || $operand->count === $this->count, \ValueError::class);
        $reference = new Reference(new Call($memory, $target, $method, $arguments));
        if (isset($reference->result['thrown'])) {
            throw new Refusal($reference->result['thrown']);
        }
        $this->replace(array_map(fn ($value) => $this->type->encode($value, false), $reference->written));
        $this->mayHaveNewNans = $writes;
        return $reference;
    }

    private function placeIn(string &$memory): Place
    {
        $place = new Place($this->type->scalar, strlen($memory), $this->count, $this->type->size, Endian::Little);
        $memory .= $this->toBytes();
        return $place;
    }

    private function atomicElement(int $index): int
    {
        Refusal::unless(!$this->type->scalar->isFloat && $this->type->size >= 4, \TypeError::class);
        $position = $this->positionOf($index);
        $this->storage->requireWritable($position, $this->type->size);
        Refusal::unless($position % $this->type->size === 0, \ValueError::class);
        return $this->get($index);
    }
}
