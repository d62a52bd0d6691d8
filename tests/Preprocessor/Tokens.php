<?php

declare(strict_types=1);

namespace Packed\Tests\Preprocessor;

use RuntimeException;

/** Source after preprocessing, as tokens with a space between them, or null if it is refused. */
final class Tokens
{
    private const SOURCES =
        '{preprocess/*,../core/{arena,nearest},builtins,constant,context,declared,diagnostic,environment,flaw,literal,'
        . 'map,platform,spelling,type_hint}.c';

    private static ?string $printer = null;

    public static function ours(string $source): ?string
    {
        $output = self::run([self::$printer ??= self::buildPrinter()], $source);
        return $output === null ? null : strtr(trim($output), "\n", ' ');
    }

    public static function ofGcc(string $source): ?string
    {
        $output = self::preprocessedByGcc($source, '-P');
        preg_match_all('/"(?:[^"\\\\]|\\\\.)*"|\w+|##|<<|\S/', $output ?? '', $tokens);
        return $output === null ? null : implode(' ', $tokens[0]);
    }

    public static function preprocessedByGcc(string $source, string ...$options): ?string
    {
        return self::run(['gcc', '-E', '-w', '-fsigned-char', ...$options, '-'], $source);
    }

    private static function buildPrinter(): string
    {
        $program = tempnam(sys_get_temp_dir(), 'packed');
        register_shutdown_function(unlink(...), $program);
        $root = dirname(__DIR__, 2) . '/ext_src';
        $files = [__DIR__ . '/print_tokens.c', ...glob("$root/cdecl/" . self::SOURCES, GLOB_BRACE)];
        self::run(['gcc', '-std=gnu11', "-I$root", '-o', $program, ...$files], '')
            ?? throw new RuntimeException('Cannot compile print_tokens.c');
        return $program;
    }

    private static function run(array $command, string $input): ?string
    {
        $stdin = tmpfile();
        fwrite($stdin, $input);
        rewind($stdin);
        $process = proc_open($command, [$stdin, ['pipe', 'w'], tmpfile()], $pipes);
        $output = stream_get_contents($pipes[1]);
        return match ($status = proc_close($process)) {
            0 => $output,
            1 => null,
            default => throw new RuntimeException("$command[0] ended with status $status on:\n$input"),
        };
    }
}
