<?php

/** @generate-class-entries */

namespace Packed;

/** Whatever corrupt bytes can cause. */
interface InvalidData extends \Throwable
{
}

/** A length, count, offset or width is negative, or larger than any data could be. */
class LengthError extends \ValueError implements InvalidData
{
}

/** An index, offset or view lies outside the bytes. */
class BoundsException extends \OutOfBoundsException implements InvalidData
{
}

/** Bytes break the format that they should have. */
class DecodeException extends \UnexpectedValueException implements InvalidData
{
}

/** C source was refused. */
class DeclarationException extends \InvalidArgumentException
{
    /** Counts from 1; 0 if the fault has no place in the source. */
    public int $sourceLine = 0;

    /** Counts characters from 1. */
    public int $sourceColumn = 0;
}

/** A Reader ran out of bytes. */
class EndOfDataException extends DecodeException
{
    /** At least this many more bytes are needed. */
    public int $missing = 0;

    /** Whether more input can help: not in a window or a frame, nor after a stream has ended. */
    public bool $recoverable = false;
}

/** Trouble with a file, a stream or a library. */
class IoException extends \RuntimeException
{
}
