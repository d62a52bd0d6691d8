<?php

declare(strict_types=1);

namespace Packed\Examples\IpLookup;

use Packed\{Buffer, DecodeException, Schema, Struct, StructArray};

/** A file of IPv4 ranges, sorted and disjoint, each with the number of its network. */
final class Table
{
    public const DECLARATIONS = '
        struct Header { uint32_t generation; uint32_t count; };
        struct __attribute__((packed)) Range { uint32_t first; uint32_t last; uint16_t network; };
    ';

    public readonly int $generation;
    public readonly StructArray $ranges;

    public function __construct(Buffer|string $bytes)
    {
        $schema = Schema::parse(self::DECLARATIONS);
        $layout = $schema->layout('Header');
        $header = $layout->view($bytes);
        $this->generation = $header->generation;
        $this->ranges = $schema->layout('Range')->viewArray($bytes, $layout->size);
        if (count($this->ranges) !== $header->count) {
            throw new DecodeException("The table announces $header->count ranges and has " . count($this->ranges));
        }
    }

    public function find(int $address): ?Struct
    {
        $index = $this->ranges->column('first')->upperBound($address) - 1;
        $range = $index < 0 ? null : $this->ranges[$index];
        return $range !== null && $address <= $range->last ? $range : null;
    }
}
