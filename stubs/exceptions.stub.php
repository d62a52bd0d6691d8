<?php

/** @generate-class-entries */

namespace Packed;

/** An index, offset or view lies outside the bytes. */
class BoundsException extends \OutOfBoundsException
{
}

/** Bytes break the format that they should have. */
class DecodeException extends \UnexpectedValueException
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
}

/** Trouble with a file, a stream or a library. */
class IoException extends \RuntimeException
{
}
