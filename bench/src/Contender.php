<?php

declare(strict_types=1);

namespace Packed\Bench;

/** One case of a suite. It runs in a process that speaks the protocol described in Worker. */
abstract class Contender
{
    /**
     * @param bool $baseline true for a case that does not do the job, and so has no checksum and no ratio
     * @param bool $slow true if one pass takes many milliseconds; such a case sits out most rounds of a long run
     * @param int $mostPasses in one sample, for a case whose passes use something up
     */
    public function __construct(
        public readonly string $name,
        public readonly bool $baseline = false,
        public readonly bool $slow = false,
        public readonly int $mostPasses = PHP_INT_MAX,
    ) {
    }

    /**
     * The command that starts its worker. Cases with the same command share a process.
     *
     * @return list<string>
     * @throws MissingPeer
     */
    abstract public function command(Jit $jit): array;
}
