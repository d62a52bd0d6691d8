<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

use Packed\Tests\Model\Refusal;

final class Flag extends Type
{
    public function __construct()
    {
        parent::__construct(1, 'bool');
    }

    public function decode(string $bytes): bool
    {
        return $bytes !== "\0";
    }

    public function encode(mixed $value, bool $weak): string
    {
        Refusal::unless(is_bool($value) || ($weak && is_scalar($value)), \TypeError::class);
        return $value ? "\1" : "\0";
    }
}
