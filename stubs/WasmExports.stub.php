<?php

/** @generate-class-entries */

namespace Packed\Wasm;

/**
 * An instance's functions are its methods, and its memory and globals its properties.
 *
 * @strict-properties
 * @not-serializable
 * @property-read \Packed\Buffer $memory
 */
final class Exports
{
}
