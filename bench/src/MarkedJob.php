<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;
use Packed\Compile;
use RuntimeException;

/** A job for the compiler, written on PHP's own types and perhaps also on ours. */
final class MarkedJob
{
    private const STOCK = Loop::STOCK + Loop::NO_COMPILER;
    private const WITHIN_A_TENTH = 0.91;
    private const MILLISECOND = 1e6;

    /** @var array<string, MarkedFunction> by the name of the case */
    private readonly array $functions;

    /**
     * @param string $name the job's name in loops_worker.c and numba_worker.py
     * @param Closure(): string $bytes builds the input for those two
     */
    public function __construct(
        public readonly string $name,
        private readonly string $title,
        private readonly int $units,
        private readonly Closure $bytes,
        private readonly MarkedFunction $plain,
        ?MarkedFunction $packed = null,
    ) {
        $this->functions = $packed === null ? [Suite::OURS => $plain] : [Suite::OURS => $packed, 'plain' => $plain];
    }

    public function steadyState(): Suite
    {
        $cases = [$this->plain->loop('stock', self::STOCK)];
        $goals = [];
        foreach ($this->functions as $name => $function) {
            array_push($cases, $function->loop($name), $function->loop("$name, no opcache", Loop::NO_OPCACHE));
            $goals[] = Goal::speedup($function->goal, over: 'stock', case: $name);
            $goals[] = Goal::speedup(self::WITHIN_A_TENTH, over: $name, case: "$name, no opcache");
        }
        array_push($cases, new CLoop($this->name, $this->bytes), new Numba($this->name, $this->bytes));
        return new Suite($this->title, $this->units, $cases, $goals, checksum: self::checksum(...));
    }

    /** An upper bound on the time to compile: the call also profiles the function, and does the job. */
    public function firstCall(): Suite
    {
        $cases = $goals = [];
        foreach ($this->functions as $name => $function) {
            $cases[] = $function->firstCall($name);
            $goals[] = Goal::atMost(self::MILLISECOND, $name);
        }
        return new Suite("$this->title, in a first call", 1, $cases, $goals, checksum: self::checksumIfCompiled(...));
    }

    /** Of a string, its Adler-32, which takes few lines in C. */
    private static function checksum(int|string $result): int
    {
        return is_int($result) ? $result : (int) hexdec(hash('adler32', $result));
    }

    /** A first call that compiled nothing would meet the goal and prove nothing. */
    private static function checksumIfCompiled(int|string $result): int
    {
        [$latest] = array_slice(Compile::report(), -1);
        return $latest['compiled']
            ? self::checksum($result)
            : throw new RuntimeException("{$latest['function']}() was not compiled: {$latest['reason']}");
    }
}
