<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\Endian;
use Packed\Tests\Model\Types\Type;

/** A Struct with a flexible member. Its stride is the room that it may take. */
final class FlexibleTwin extends StructTwin
{
    public static function owning(Type $type, string $bytes): static
    {
        return new self(new Storage($bytes), $type, 0, 1, strlen($bytes));
    }

    public function toBytes(Endian $endian = Endian::Little): string
    {
        return $this->storage->read($this->offset, 1 + $this->field('data')[0]->size);
    }

    public function get(mixed $key): mixed
    {
        $value = parent::get($key);
        if ($value instanceof View) {
            $value->isFlexible = true;
        }
        return $value;
    }

    public function extent(): int
    {
        return $this->stride;
    }

    protected function holdsTheSame(View $other): bool
    {
        return $this->get('size') === $other->get('size') && parent::holdsTheSame($other);
    }

    protected function field(mixed $key): array
    {
        return $key === 'data' ? [$this->type->dataIn($this->span()), 1] : parent::field($key);
    }
}
