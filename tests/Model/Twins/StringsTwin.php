<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\StringArray;
use Packed\Tests\Model\Refusal;

final class StringsTwin extends ListTwin
{
    public static function from(array $strings): self
    {
        $twin = new self();
        array_map(static fn ($string) => $twin->offsetSet(null, $string), $strings);
        return $twin;
    }

    public function objectClass(): string
    {
        return StringArray::class;
    }

    public function offsetSet(mixed $key, mixed $value): void
    {
        Refusal::unless($key === null, \Error::class);
        Refusal::unless(is_string($value), \TypeError::class);
        $this->values[] = $value;
    }

    public function indexOf(string $value): ?int
    {
        return array_keys($this->values, $value, true)[0] ?? null;
    }
}
