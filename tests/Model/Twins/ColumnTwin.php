<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\Column;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Integers;

final class ColumnTwin extends ListTwin
{
    public const TYPES = [
        'int8', 'int8', 'binary', 'binary_view', 'large_binary', 'dictionary<values=int8, indices=uint16, ordered=0>',
        'dictionary<values=binary, indices=int32, ordered=1>',
    ];

    private function __construct(public readonly string $type)
    {
    }

    public static function from(array $values, string $type): self
    {
        $twin = new self($type);
        foreach ($values as $value) {
            Refusal::unless($value === null || !$twin->isText() || is_string($value), \TypeError::class);
            $twin->values[] = $value === null || $twin->isText() ? $value : Integers::convert($value, 8, true, false);
        }
        return $twin;
    }

    public function objectClass(): string
    {
        return Column::class;
    }

    public function verify(): void
    {
        parent::verify();
        $this->compare('type', static fn ($column) => $column->type);
    }

    public function isText(): bool
    {
        return str_contains($this->type, 'binary');
    }

    public function nullCount(): int
    {
        return $this->count() - count($this->sorted());
    }

    public function sum(): int
    {
        Refusal::unless(!$this->isText(), \TypeError::class);
        return array_sum($this->sorted());
    }

    public function min(): int|string|null
    {
        return $this->sorted()[0] ?? null;
    }

    public function max(): int|string|null
    {
        return array_reverse($this->sorted())[0] ?? null;
    }

    /** As a list, since how they are shared is not modelled. */
    public function values(): array
    {
        Refusal::unless($this->nullCount() === 0, \ValueError::class);
        return $this->values;
    }

    private function sorted(): array
    {
        $present = array_filter($this->values, static fn ($value) => $value !== null);
        sort($present, $this->isText() ? SORT_STRING : SORT_NUMERIC);
        return $present;
    }
}
