<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A case that the native build of the decoders does, in decoders/worker.c. */
final class WasmNative extends Contender
{
    /** @param list<string> $decoders */
    public function __construct(private readonly array $decoders)
    {
        parent::__construct('C', slow: true);
    }

    public function command(Jit $jit): array
    {
        $inputs = array_map(static fn (string $name) => WasmDecoder::path("large.$name"), $this->decoders);
        return [WasmDecoder::path('native'), ...$inputs];
    }
}
