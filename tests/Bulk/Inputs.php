<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Endian;
use Packed\Tests\Support\Dice;
use Packed\Tests\Support\ScalarType;

/** Random arrays, and places for them in memory. */
final class Inputs
{
    public const SPREADS = ['small', 'small', 'spiked', 'wide', 'edges'];

    public function __construct(public readonly Dice $dice)
    {
    }

    /** Mostly up to a few vectors; in some rounds around the end of a block of 8 KiB. */
    public function length(ScalarType $type, int $round): int
    {
        return match (true) {
            $round % 8 === 3 => $this->dice->pick([1024, 2048, intdiv(8192, $type->width)])
                + $this->dice->between(-1, 2),
            $round < 3 => $round,
            default => $this->dice->between(3, $this->dice->pick([20, 70, 200])),
        };
    }

    public function values(ScalarType $type, int $count, ?string $spread = null): array
    {
        $spread ??= $this->dice->pick(self::SPREADS);
        $edges = $type->isFloat ? [...$type->samples(), NAN, -0.0, 0.0] : [...$type->samples(), $type->min() ? -1 : 2];
        // The sum of several huge doubles depends on their order.
        $edges = array_values(array_filter($edges, static fn ($edge) => abs($edge) !== PHP_FLOAT_MAX));
        $edges = [$this->dice->pick($edges), $this->dice->pick($edges), $this->dice->pick($edges)];
        $lowest = $type->name[0] === 'u' ? 0 : -9;
        $values = [];
        for ($i = 0; $i < $count; $i++) {
            $values[] = match ($spread) {
                'edges' => $this->dice->pick($edges),
                'wide' => $type->isFloat
                    ? Numbers::round($type, $this->wideFloat())
                    : $this->dice->between($type->min(), $type->max()),
                default => $type->number($this->dice->between($lowest, 9)),
            };
        }
        if ($spread === 'spiked' && $count > 0) {
            $values[$this->dice->pick([0, $count - 1, $this->dice->between(0, $count - 1)])] = $edges[0];
        }
        return $values;
    }

    /** Lays the values out after $memory, or from $offset, with noise between them. */
    public function place(string &$memory, ScalarType $type, array $values, ?int $offset = null): Place
    {
        $width = $type->width;
        $offset ??= (strlen($memory) | 63) + 1
            + $this->dice->pick([0, 0, $width * $this->dice->between(1, 7), $this->dice->between(1, 63)]);
        $place = $this->dice->between(0, 1) === 0
            ? new Place($type, $offset, count($values), $width, Endian::Little)
            : new Place(
                $type,
                $offset,
                count($values),
                $this->dice->pick([$width, 2 * $width, 3 * $width, $width + $this->dice->between(1, 9)]),
                $this->dice->pick(Endian::cases()),
            );
        $memory = $place->write(str_pad($memory, $place->end() + 80, $this->dice->bytes(7)), $values);
        return $place;
    }

    private function wideFloat(): float
    {
        return $this->dice->between(-1 << 53, 1 << 53) * 2.0 ** $this->dice->between(-72, -38);
    }
}
