<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/** A case that exported/worker.mjs does in Node. */
final class ExportedKernel extends Contender
{
    private const SOURCES = __DIR__ . '/../exported';

    private static ?string $folder = null;

    public function __construct(private readonly string $side, private readonly string $kernel)
    {
        parent::__construct($side);
    }

    public function command(Jit $jit): array
    {
        if (!exec('command -v node') || !exec('command -v wasm-ld')) {
            throw new MissingPeer('needs Node, clang, lld and wasi-libc');
        }
        self::$folder ??= self::build();
        return ['node', self::SOURCES . '/worker.mjs', $this->side, $this->kernel, self::$folder];
    }

    private static function build(): string
    {
        $names = ['c.wasm'];
        foreach (['chunker', 'kernels'] as $name) {
            array_push($names, "$name.wasm", "$name.mjs", "$name.d.ts");
        }
        $folder = Scratch::folder(array_fill_keys($names, ''));
        $export = [PHP_BINARY, __DIR__ . '/../../bin/packed', 'wasm'];
        $commands = [
            [...$export, __DIR__ . '/../../examples/chunking/chunker.php', '--out', "$folder/chunker"],
            [...$export, self::SOURCES . '/kernels.php', '--out', "$folder/kernels"],
            [
                'clang', '--target=wasm32-wasi', '-O2', '-mexec-model=reactor', '-o', "$folder/c.wasm",
                '-Wl,--export=malloc,--export=fingerprint,--export=cuts,--export=crc,--export=stripes,--export=deltas',
                self::SOURCES . '/kernels.c',
            ],
        ];
        foreach ($commands as $command) {
            exec(implode(' ', array_map(escapeshellarg(...), $command)) . ' 2>&1', $output, $status);
            if ($status !== 0) {
                throw new RuntimeException(implode("\n", $output));
            }
        }
        return $folder;
    }
}
