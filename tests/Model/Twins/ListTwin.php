<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\BoundsException;
use Packed\Tests\Model\Refusal;

/** What a Column and a StringArray have in common. */
abstract class ListTwin extends TableTwin
{
    public function offsetExists(mixed $key): bool
    {
        return self::isInteger($key) && isset($this->values[$key]);
    }

    public function offsetGet(mixed $key): mixed
    {
        Refusal::unless(self::isInteger($key), \TypeError::class);
        Refusal::unless(array_key_exists($key, $this->values), BoundsException::class);
        return $this->values[$key];
    }

    public function take(array $indexes): static
    {
        $taken = clone $this;
        $taken->values = array_map($this->offsetGet(...), $indexes);
        return $taken;
    }
}
