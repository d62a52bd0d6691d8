<?php

declare(strict_types=1);

namespace Packed\Bench\Idioms;

use Packed\Compile;

#[Compile]
class Encoder
{
    protected const SHIFT = 3;

    private static int $calls = 0;
    private string $buffer = '';

    public function getSize(): int
    {
        return 7;
    }

    public function lateConstant(): int
    {
        for ($s = $i = 0; $i < N; $i++) {
            $s += $i >> static::SHIFT;
        }
        return $s;
    }

    public function staticProperty(): int
    {
        for (self::$calls = $i = 0; $i < N; $i++) {
            self::$calls += $i & 3;
        }
        return self::$calls;
    }

    public function stringProperty(): string
    {
        $this->buffer = str_repeat("\0", 64);
        for ($i = 0; $i < N; $i++) {
            $this->buffer[$i & 63] = chr($i & 255);
        }
        return $this->buffer;
    }

    public function dynamicMethod(string $getter): int
    {
        for ($s = $i = 0; $i < N; $i++) {
            $s += $this->$getter();
        }
        return $s;
    }
}
