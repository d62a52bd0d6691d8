<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

/** One of the classes for tables, as the PHP array that it stands for. */
abstract class TableTwin extends Twin
{
    protected array $values = [];

    public function verify(): void
    {
        $this->compare('contents', static fn ($table) => [$table->count(), $table->toArray()]);
    }

    public function count(): int
    {
        return count($this->values);
    }

    public function toArray(): array
    {
        return $this->values;
    }

    protected static function isInteger(mixed $key): bool
    {
        return is_int($key) || (is_string($key) && (string) (int) $key === $key);
    }
}
