<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

use Packed\Endian;
use RuntimeException;

/** Asks GCC. It must be GCC itself: Clang has no scalar_storage_order. */
final class Gcc
{
    private const COMMAND = ['gcc', '-std=gnu11', '-fsigned-char', '-w', '-x', 'c'];

    public static function hasFloat16(): bool
    {
        return self::accepts('_Float16 half;');
    }

    public static function accepts(string $source): bool
    {
        return Process::run([...self::COMMAND, '-fsyntax-only', '-'], $source)[0] === 0;
    }

    public static function preprocess(string $source): string
    {
        [$status, $output] = Process::run([...self::COMMAND, '-E', '-'], $source);
        return $status === 0 ? $output : throw new RuntimeException("The preprocessor failed:\n$output");
    }

    /**
     * For each sample, what a C program sees: size, alignment, each member's offset and size, the bytes
     * after writing all leaves in order, and what each leaf then reads as. For a plain sample, also
     * libffi's layout.
     *
     * @param list<Sample> $samples
     */
    public static function observe(array $samples, Endian $endian): array
    {
        $source = file_get_contents(__DIR__ . '/report.h');
        $source .= '#pragma scalar_storage_order ' . strtolower($endian->name) . "-endian\n";
        $calls = '';
        foreach ($samples as $index => $sample) {
            $source .= "$sample->source\nstatic void report$index(void) {\n" . self::report($sample) . "}\n";
            $calls .= "report$index();\n";
        }
        $output = self::compileAndRun("$source int main(void) {\n$calls}\n");
        return array_map(fn ($report) => explode("\n", $report), explode("\n\n", rtrim($output, "\n")));
    }

    private static function report(Sample $sample): string
    {
        $record = $sample->record;
        $code = "static $record->specifiers object;\nREPORT_SHAPE(object);\n";
        foreach ($record->members as $name) {
            $code .= "REPORT_MEMBER(object, $name);\n";
        }
        if ($record->flexible !== null) {
            $code .= "REPORT_FLEXIBLE(object, $record->flexible);\n";
        }
        if ($sample->isPlain) {
            $code .= "report_ffi({$record->ffi()});\n";
        }
        foreach ($record->leaves as $leaf) {
            $code .= $leaf->isBitField
                ? sprintf("object.%s = 0x%xULL;\n", $leaf->designator(), (int) $leaf->value)
                : self::write("object.{$leaf->designator()}", $leaf->value);
        }
        $code .= "REPORT_BYTES(object);\n";
        foreach ($record->leaves as $leaf) {
            $kind = $leaf->isBitField ? 'INT' : strtoupper(get_debug_type($leaf->value));
            $code .= "REPORT_$kind(object, {$leaf->designator()});\n";
        }
        return "$code puts(\"\");\n";
    }

    private static function write(string $target, int|float|bool|string $value): string
    {
        if (is_string($value)) {
            $bytes = str_split($value);
            return implode('', array_map(fn ($i) => self::write("{$target}[$i]", ord($bytes[$i])), array_keys($bytes)));
        }
        return is_float($value)
            ? sprintf("%s = %.17e;\n", $target, $value)
            : sprintf("%1\$s = (__typeof__(%1\$s))0x%2\$xULL;\n", $target, (int) $value);
    }

    private static function compileAndRun(string $source): string
    {
        $program = tempnam(sys_get_temp_dir(), 'packed');
        try {
            $command = [...self::COMMAND, '-o', $program, '-', ...self::libffiFlags()];
            [$status, $output] = Process::run($command, $source);
            if ($status === 0) {
                [$status, $output] = Process::run([$program], '');
            }
            return $status === 0 ? $output : throw new RuntimeException("The C program failed ($status):\n$output");
        } finally {
            if (is_file($program)) {
                unlink($program);
            }
        }
    }

    private static function libffiFlags(): array
    {
        [$status, $output] = Process::run(['pkg-config', '--cflags', '--libs', 'libffi'], '');
        return $status === 0 ? preg_split('/\s+/', trim($output)) : throw new RuntimeException($output);
    }
}
