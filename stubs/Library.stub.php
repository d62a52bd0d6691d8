<?php

/** @generate-class-entries */

namespace Packed;

/**
 * A C library. The functions that were declared for it are its methods.
 *
 * @strict-properties
 * @not-serializable
 */
final class Library
{
    /** Loads a library by name or path, where packed.native allows it. The declarations are laid out for the host. */
    public static function open(string $library, string $declarations): Library
    {
    }

    /** The structs and constants of its declarations. */
    public static function schemaOf(Library $library): Schema
    {
    }

    /**
     * The errno that its last call left. Each call starts with 0.
     *
     * @phpstan-impure
     */
    public static function errnoOf(Library $library): int
    {
    }
}
