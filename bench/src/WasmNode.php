<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A case that one of the jobs in node_worker.mjs does. */
final class WasmNode extends Contender
{
    /** V8's optimising tier compiles every function before the first call, on one thread. */
    private const OPTIONS = ['--no-liftoff', '--no-wasm-lazy-compilation', '--single-threaded'];

    /** @param list<string> $modules */
    public function __construct(private readonly string $job, private readonly array $modules)
    {
        parent::__construct('Node', slow: true);
    }

    public function command(Jit $jit): array
    {
        if (!exec('command -v node')) {
            throw new MissingPeer('needs Node');
        }
        $worker = dirname(__DIR__) . '/node_worker.mjs';
        return ['node', ...self::OPTIONS, $worker, $this->job, WasmDecoder::path(''), ...$this->modules];
    }
}
