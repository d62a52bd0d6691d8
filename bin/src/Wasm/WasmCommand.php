<?php

declare(strict_types=1);

namespace Packed\Cli\Wasm;

use Packed\Cli\Arguments;
use Packed\Cli\Command;
use Packed\Cli\Console;
use Packed\Cli\ExitCode;
use Packed\Cli\Failure;
use Packed\Cli\Files;
use Packed\Cli\Option;
use Packed\Cli\Signature;
use Packed\Cli\Text;
use Packed\Cli\UsageError;

use function Packed\Internal\export_wasm;

final class WasmCommand implements Command
{
    public function signature(): Signature
    {
        return new Signature(
            'wasm',
            'Export the marked functions of a PHP file to WebAssembly, for browsers and Node',
            ['FILE'],
            [new Option('out', 'Write NAME.wasm, NAME.mjs and NAME.d.ts', 'NAME')],
            'FILE is compiled, and never run. It may be - for standard input.',
        );
    }

    public function run(Arguments $arguments, Console $console): ExitCode
    {
        $out = $arguments->value('out') ?? throw new UsageError('missing --out NAME');
        $stem = (string) preg_replace('/\.(wasm|mjs)$/D', '', $out);
        if ($stem === '' || str_ends_with($stem, '/')) {
            throw new UsageError("--out takes the name of the files, such as public/checksum; '$out' given");
        }
        $file = Files::nameOf($arguments->operands[0]);
        $source = Files::read(Files::pathOf($arguments->operands[0]));
        self::requireThatItCompiles($file, $source);
        $export = export_wasm($source);
        if (isset($export['refusal'])) {
            throw new Failure($file . ($export['line'] > 0 ? ":{$export['line']}" : '') . ": {$export['refusal']}");
        }
        $bindings = new Bindings($export['functions'], $export['errors']);
        Files::writeAll([
            "$stem.wasm" => $export['module'],
            "$stem.mjs" => $bindings->loader(basename($file), basename("$stem.wasm"), $export['module']),
            "$stem.d.ts" => $bindings->declarations(),
        ]);
        $names = implode(', ', array_column($export['functions'], 'name'));
        $console->write(Text::safe("$stem.wasm has $names in " . strlen($export['module']) . ' bytes') . "\n");
        return ExitCode::Success;
    }

    /** In another process, since most of what PHP's compiler refuses is a fatal error. */
    private static function requireThatItCompiles(string $file, string $source): void
    {
        $settings = ['-d', 'display_errors=1', '-d', 'short_open_tag=' . (int) ini_get('short_open_tag')];
        $process = proc_open([PHP_BINARY, '-n', ...$settings, '-l'], [['pipe', 'r'], ['pipe', 'w']], $pipes)
            ?: throw new Failure('cannot start ' . PHP_BINARY);
        @fwrite($pipes[0], $source);
        fclose($pipes[0]);
        $output = trim((string) stream_get_contents($pipes[1]));
        if (proc_close($process) !== 0) {
            $isKnown = preg_match('/^\w+ error: (.*) in Standard input code on line (\d+)$/m', $output, $error) === 1;
            throw new Failure($isKnown ? "$file:$error[2]: $error[1]" : "$file: PHP cannot compile it: $output");
        }
    }
}
