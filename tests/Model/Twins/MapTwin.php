<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\BoundsException;
use Packed\IntMap;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Integers;

final class MapTwin extends TableTwin
{
    public function objectClass(): string
    {
        return IntMap::class;
    }

    public function verify(): void
    {
        $this->compare('contents', static function ($map) {
            $values = $map->toArray();
            ksort($values);
            return [$map->count(), $values];
        });
    }

    public function offsetExists(mixed $key): bool
    {
        return self::isInteger($key) && isset($this->values[$key]);
    }

    public function offsetGet(mixed $key): int
    {
        return $this->values[self::key($key)] ?? throw new Refusal(BoundsException::class);
    }

    public function offsetSet(mixed $key, mixed $value): void
    {
        $key = self::key($key);
        $this->values[$key] = Integers::convert($value, 64, true, false);
    }

    public function offsetUnset(mixed $key): void
    {
        unset($this->values[self::key($key)]);
    }

    public function add(int $key, int $delta): int
    {
        $sum = ($this->values[$key] ?? 0) + $delta;
        Refusal::unless(is_int($sum), \ValueError::class);
        return $this->values[$key] = $sum;
    }

    public function clear(): void
    {
        $this->values = [];
    }

    private static function key(mixed $key): int
    {
        Refusal::unless(self::isInteger($key), \TypeError::class);
        return (int) $key;
    }
}
