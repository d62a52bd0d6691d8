<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

use Packed\Layout;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Twins\StructTwin;

/** A struct or union of a fixed size. */
class Record extends Type
{
    /** @param array<string, array{Type, int}> $fields each with its offset */
    public function __construct(string $key, int $size, public readonly array $fields, public readonly Layout $layout)
    {
        parent::__construct($size, $key);
    }

    public function decode(string $bytes): array
    {
        $values = [];
        foreach ($this->fields as $name => [$type, $offset]) {
            $values[$name] = $type->decode(substr($bytes, $offset, $type->size));
        }
        return $values;
    }

    public function encode(mixed $value, bool $weak): string
    {
        if ($value instanceof StructTwin && $value->type === $this) {
            return $value->toBytes();
        }
        Refusal::unless(is_array($value), \TypeError::class);
        $bytes = str_repeat("\0", $this->size);
        foreach ($value as $name => $item) {
            [$type, $offset] = $this->fields[$name] ?? throw new Refusal(\Error::class);
            $merged = $type->merge(substr($bytes, $offset, $type->size), $type->encode($item, $weak));
            $bytes = substr_replace($bytes, $merged, $offset, $type->size);
        }
        return $bytes;
    }

    /** The type and offset at each path, such as 'ends[1].x'. */
    public function paths(): array
    {
        $paths = [];
        $pending = $this->fields;
        while ($pending !== []) {
            $path = array_key_first($pending);
            [$type, $offset] = $paths[$path] = array_shift($pending);
            foreach ($type instanceof self ? $type->fields : [] as $name => [$field, $within]) {
                $pending["$path.$name"] = [$field, $offset + $within];
            }
            for ($i = 0; $type instanceof Row && $i < $type->count; $i++) {
                $pending["{$path}[$i]"] = [$type->element, $offset + $i * $type->element->size];
            }
        }
        return $paths;
    }
}
