<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Endian;
use Packed\Tests\Support\ScalarType;
use Random\Engine\Mt19937;
use Random\Randomizer;

/** Seeded inputs. */
final class Dice
{
    public const SPREADS = ['small', 'small', 'spiked', 'wide', 'edges'];
    private readonly Randomizer $random;

    public function __construct(string $seed)
    {
        $this->random = new Randomizer(new Mt19937(crc32($seed . getenv('PACKED_SEED'))));
    }

    public function int(int $min, int $max): int
    {
        return $this->random->getInt($min, $max);
    }

    public function pick(array $choices): mixed
    {
        return $choices[$this->int(0, count($choices) - 1)];
    }

    /** Mostly up to a few vectors; in some rounds around the end of a block of 8 KiB. */
    public function length(ScalarType $type, int $round): int
    {
        return match (true) {
            $round % 8 === 3 => $this->pick([1024, 2048, intdiv(8192, $type->width)]) + $this->int(-1, 2),
            $round < 3 => $round,
            default => $this->int(3, $this->pick([20, 70, 200])),
        };
    }

    public function values(ScalarType $type, int $count, ?string $spread = null): array
    {
        $spread ??= $this->pick(self::SPREADS);
        $edges = $type->isFloat ? [...$type->samples(), NAN, -0.0, 0.0] : [...$type->samples(), $type->min() ? -1 : 2];
        // The sum of several huge doubles depends on their order.
        $edges = array_values(array_filter($edges, static fn ($edge) => abs($edge) !== PHP_FLOAT_MAX));
        $edges = [$this->pick($edges), $this->pick($edges), $this->pick($edges)];
        $lowest = $type->name[0] === 'u' ? 0 : -9;
        $values = [];
        for ($i = 0; $i < $count; $i++) {
            $values[] = match ($spread) {
                'edges' => $this->pick($edges),
                'wide' => $type->isFloat
                    ? Numbers::round($type, $this->int(-1 << 53, 1 << 53) * 2.0 ** $this->int(-72, -38))
                    : $this->int($type->min(), $type->max()),
                default => $type->number($this->int($lowest, 9)),
            };
        }
        if ($spread === 'spiked' && $count > 0) {
            $values[$this->pick([0, $count - 1, $this->int(0, $count - 1)])] = $edges[0];
        }
        return $values;
    }

    /** Lays the values out after $memory, or from $offset, with noise between them. */
    public function place(string &$memory, ScalarType $type, array $values, ?int $offset = null): Place
    {
        $width = $type->width;
        $offset ??= (strlen($memory) | 63) + 1 + $this->pick([0, 0, $width * $this->int(1, 7), $this->int(1, 63)]);
        $place = $this->int(0, 1) === 0
            ? new Place($type, $offset, count($values), $width, Endian::Little)
            : new Place(
                $type,
                $offset,
                count($values),
                $this->pick([$width, 2 * $width, 3 * $width, $width + $this->int(1, 9)]),
                $this->pick(Endian::cases()),
            );
        $memory = $place->write(str_pad($memory, $place->end() + 80, $this->random->getBytes(7)), $values);
        return $place;
    }
}
