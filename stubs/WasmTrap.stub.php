<?php

/** @generate-class-entries */

namespace Packed\Wasm;

/**
 * A module could not go on, and its instance takes no more calls. For an exit, the code is the status.
 *
 * @strict-properties
 */
final class Trap extends \RuntimeException
{
    /** Such as 'out of bounds', 'timeout' or 'exit'. */
    public readonly string $kind;
}
