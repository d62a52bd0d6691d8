<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;
use RuntimeException;

/** A case that one of the jobs in loops_worker.c does. */
final class CLoop extends Contender
{
    private static ?string $program = null;
    private ?string $input = null;

    /** @param Closure(): string $bytes builds the job's input */
    public function __construct(private readonly string $job, private readonly Closure $bytes)
    {
        parent::__construct('C');
    }

    public function command(Jit $jit): array
    {
        return [self::$program ??= self::build(), $this->job, $this->input ??= Scratch::file(($this->bytes)())];
    }

    private static function build(): string
    {
        if (!exec('command -v cc')) {
            throw new MissingPeer('needs a C compiler');
        }
        $program = Scratch::file();
        $process = proc_open(['cc', '-O2', '-o', $program, dirname(__DIR__) . '/loops_worker.c'], [], $pipes);
        return $process !== false && proc_close($process) === 0
            ? $program
            : throw new RuntimeException('cannot build loops_worker.c');
    }
}
