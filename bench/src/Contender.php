<?php

declare(strict_types=1);

namespace Packed\Bench;

/** One case of a suite. It runs in a process that speaks the protocol described in Worker. */
abstract class Contender
{
    /** @param bool $baseline true for a case that does no work, and so has no checksum and no ratio */
    public function __construct(public readonly string $name, public readonly bool $baseline = false)
    {
    }

    /**
     * The command that starts its worker. Cases with the same command share a process.
     *
     * @return list<string>
     */
    abstract public function command(Jit $jit): array;
}
