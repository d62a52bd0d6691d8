<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Everything that one piece of C source declares.
 *
 * @strict-properties
 * @not-serializable
 */
final class Schema
{
    /** Reads a C header, for Linux64 if no target is given. Bad source throws DeclarationException. */
    public static function parse(string $source, Endian $endian = Endian::Little, ?Target $target = null): Schema
    {
    }

    /** A struct or union by its tag or typedef name: 'Elf64_Sym', 'iphdr' or 'struct iphdr'. */
    public function layout(string $name): Layout
    {
    }

    /** An enumerator or an integer #define. */
    public function constant(string $name): int
    {
    }

    /**
     * The names of the structs and unions, in the order of the source.
     *
     * @phpstan-return list<string>
     */
    public function names(): array
    {
    }

    /**
     * Each assumption that could change a layout, with its line in the source.
     *
     * @phpstan-return list<array{line: int, message: string}>
     */
    public function warnings(): array
    {
    }
}
