<?php

/** @generate-class-entries */

namespace Packed;

/**
 * A pointer that a C function returned. All that PHP can do with it is to pass it back.
 *
 * @strict-properties
 * @not-serializable
 */
final class Handle
{
}
