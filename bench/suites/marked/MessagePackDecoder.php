<?php

declare(strict_types=1);

namespace Packed\Bench\Marked;

use Packed\Compile;
use UnexpectedValueException;

/** A recursive decoder in the style of a library: a class, a position in a property, small methods. */
#[Compile]
final class MessagePackDecoder
{
    private int $at = 0;

    public function __construct(private string $bytes)
    {
    }

    public function value(): mixed
    {
        $tag = ord($this->bytes[$this->at++]);
        return match (true) {
            $tag < 0x80 => $tag,
            $tag < 0x90 => $this->map($tag & 15),
            $tag < 0xa0 => $this->items($tag & 15),
            $tag < 0xc0 => $this->take($tag & 31),
            default => match ($tag) {
                0xc0 => null,
                0xc2, 0xc3 => $tag === 0xc3,
                0xcb => unpack('E', $this->take(8))[1],
                0xce => unpack('N', $this->take(4))[1],
                0xdc => $this->items(unpack('n', $this->take(2))[1]),
                default => throw new UnexpectedValueException("Tag $tag"),
            },
        };
    }

    private function take(int $length): string
    {
        if ($this->at + $length > strlen($this->bytes)) {
            throw new UnexpectedValueException('Cut short');
        }
        $this->at += $length;
        return substr($this->bytes, $this->at - $length, $length);
    }

    /** @return list<mixed> */
    private function items(int $count): array
    {
        for ($items = []; $count > 0; $count--) {
            $items[] = $this->value();
        }
        return $items;
    }

    /** @return array<mixed> */
    private function map(int $count): array
    {
        for ($map = []; $count > 0; $count--) {
            $key = $this->value();
            $map[$key] = $this->value();
        }
        return $map;
    }
}
