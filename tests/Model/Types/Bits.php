<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

/** A bit-field within one byte. */
final class Bits extends Type
{
    public function __construct(private int $shift, private int $width, private bool $signed)
    {
        parent::__construct(1, "bits $shift:$width");
    }

    public function decode(string $bytes): int
    {
        $bits = ord($bytes) >> $this->shift & (1 << $this->width) - 1;
        return $this->signed ? $bits << 64 - $this->width >> 64 - $this->width : $bits;
    }

    public function encode(mixed $value, bool $weak): string
    {
        return pack('C', Integers::convert($value, $this->width, $this->signed, $weak) << $this->shift);
    }

    public function merge(string $old, string $encoded): string
    {
        $mask = chr((1 << $this->width) - 1 << $this->shift);
        return $old & ~$mask | $encoded & $mask;
    }
}
