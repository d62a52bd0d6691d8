<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\Struct;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Type;

class StructTwin extends View
{
    public function objectClass(): string
    {
        return Struct::class;
    }

    public function count(): int
    {
        return count($this->type->fields);
    }

    public function keys(): array
    {
        return array_keys($this->type->fields);
    }

    public function typeAt(mixed $key): ?Type
    {
        return is_string($key) ? $this->type->fields[$key][0] ?? null : null;
    }

    public function get(mixed $key): mixed
    {
        [$type, $offset] = $this->field($key);
        return $this->load($type, $this->offset + $offset);
    }

    public function set(mixed $key, mixed $value, bool $weak = false): void
    {
        [$type, $offset] = $this->field($key);
        $this->store($type, $this->offset + $offset, $value, $weak);
    }

    public function toArray(): array
    {
        return $this->type->decode($this->toBytes());
    }

    protected function field(mixed $key): array
    {
        Refusal::unless(is_string($key), \TypeError::class);
        return $this->type->fields[$key] ?? throw new Refusal(\Error::class);
    }
}
