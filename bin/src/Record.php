<?php

declare(strict_types=1);

namespace Packed\Cli;

use Packed\FieldArray;
use Packed\Layout;
use Packed\Struct;
use Packed\StructArray;

/** A layout, with its fields and the records nested in them. */
final class Record
{
    /** The most bytes of one record that the tool holds in memory. */
    public const MAX_SIZE = 64 << 20;

    /** @var list<Field> */
    public readonly array $fields;

    /** @var array<string, ?self> by field name */
    private array $nested = [];

    public function __construct(public readonly Layout $layout)
    {
        $fields = [];
        foreach ($layout->fields() as $name => $field) {
            $fields[] = new Field($name, ...$field);
        }
        $this->fields = $fields;
    }

    /** The same for every name of one record. */
    public function identity(): string
    {
        return $this->layout->name . ' ' . serialize($this->layout);
    }

    /** The record that a field holds, or is an array of. Null for other fields, and where there is no way to it. */
    public function nested(Field $field): ?self
    {
        if (!$field->holdsRecords() || $this->layout->size > self::MAX_SIZE) {
            return null;
        }
        return $this->nested[$field->name] ??= $this->findNested($field);
    }

    /** Whether it ends in a flexible member, of its own or of a nested record. */
    public function isFlexible(): bool
    {
        foreach ($this->fields as $field) {
            if ($field->isFlexible() || ($field->dimensions === [] && $this->nested($field)?->isFlexible())) {
                return true;
            }
        }
        return false;
    }

    /** Only an instance leads to a nested layout. */
    private function findNested(Field $field): ?self
    {
        $values = $field->isFlexible() && count($field->dimensions) > 1 ? [$field->name => [[]]] : [];
        $value = $this->layout->new($values)->{$field->name};
        while ($value instanceof FieldArray && count($value) > 0) {
            $value = $value[0];
        }
        return $value instanceof Struct || $value instanceof StructArray ? new self($value->layout()) : null;
    }
}
