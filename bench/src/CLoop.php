<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;
use RuntimeException;

/** A case that a job in one of the workers in C does. */
final class CLoop extends Contender
{
    public const CHECKED = ['loops_worker.c', '-O2'];
    public const VECTORISED = ['vectors_worker.c', '-O3', '-march=native'];

    /** @var array<string, string> by their sources */
    private static array $programs = [];
    private ?string $input = null;

    /**
     * @param Closure(): string $bytes builds the job's input
     * @param non-empty-list<string> $build the source, and the compiler's options
     */
    public function __construct(
        private readonly string $job,
        private readonly Closure $bytes,
        private readonly array $build = self::CHECKED,
    ) {
        parent::__construct('C');
    }

    public function command(Jit $jit): array
    {
        $program = self::$programs[$this->build[0]] ??= self::build(...$this->build);
        return [$program, $this->job, $this->input ??= Scratch::file(($this->bytes)())];
    }

    private static function build(string $source, string ...$options): string
    {
        if (!exec('command -v cc')) {
            throw new MissingPeer('needs a C compiler');
        }
        $program = Scratch::file();
        $command = ['cc', ...array_values($options), '-o', $program, dirname(__DIR__) . "/$source"];
        $process = proc_open($command, [], $pipes);
        return $process !== false && proc_close($process) === 0
            ? $program
            : throw new RuntimeException("cannot build $source");
    }
}
