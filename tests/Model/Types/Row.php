<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Twins\Sequence;

/** An array inside a record. */
final class Row extends Type
{
    public function __construct(public readonly Type $element, public readonly int $count)
    {
        parent::__construct($element->size * $count, "{$element->key}[$count]");
    }

    public function decode(string $bytes): array
    {
        return array_map($this->element->decode(...), str_split($bytes, $this->element->size));
    }

    public function encode(mixed $value, bool $weak): string
    {
        if ($value instanceof Sequence) {
            Refusal::unless($value->count <= $this->count, \ValueError::class);
            $converts = $this->element instanceof Number && $value->type instanceof Number;
            Refusal::unless($converts || $value->type->key === $this->element->key, \TypeError::class);
            $bytes = $converts ? $this->element->convert($value) : $value->toBytes();
        } else {
            Refusal::unless(is_array($value), \TypeError::class);
            Refusal::unless(array_is_list($value) && count($value) <= $this->count, \ValueError::class);
            $bytes = implode(array_map(fn ($item) => $this->element->encode($item, $weak), $value));
        }
        return str_pad($bytes, $this->size, "\0");
    }
}
