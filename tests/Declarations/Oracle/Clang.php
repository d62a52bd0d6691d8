<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

use Packed\Target;
use RuntimeException;

/** Asks Clang about any target. It runs nothing that it compiles, so it needs no library of that target. */
final class Clang
{
    public const TRIPLES = [
        'Linux64' => 'x86_64-linux-gnu',
        'LinuxArm64' => 'aarch64-linux-gnu',
        'Linux32' => 'i386-linux-gnu',
        'Arm32' => 'arm-none-eabi',
        'Windows64' => 'x86_64-pc-windows-msvc',
        'Windows32' => 'i686-pc-windows-msvc',
    ];

    public function __construct(private readonly Target $target, private readonly array $options = [])
    {
    }

    public static function preprocess(string $triple, string $includeDirectory, string $source): string
    {
        return self::run(["--target=$triple", '-nostdlibinc', '-isystem', $includeDirectory, '-E', '-P'], $source);
    }

    /**
     * The values of integer constant expressions, under the keys that they had.
     *
     * @param array<string> $expressions
     * @return array<int>
     */
    public function evaluate(string $source, array $expressions): array
    {
        // The 1 keeps an array of zeros from being abbreviated, and the one at the end its tail.
        $source .= "\nconst long long oracle_values[] = {\n" . implode(",\n", [...$expressions, '1']) . '};';
        preg_match('/^@oracle_values = .*/m', $this->compile(['-S', '-emit-llvm', '-o', '-'], $source), $line);
        preg_match_all('/i64 (-?\d+)/', $line[0], $values);
        return array_combine(array_keys($expressions), array_map(intval(...), array_slice($values[1], 0, -1)));
    }

    /**
     * For each record, its named members and theirs by path, as in "header.kind". Each has its first bit,
     * and its width if it is a bit-field. An array counts as one member.
     *
     * @param array<string> $records as C names them
     * @return array<array<string, array{int, ?int}>> under the keys of $records
     */
    public function members(string $source, array $records): array
    {
        foreach (array_values($records) as $index => $record) {
            $source .= "\nstruct oracle_$index { $record value; };";
            $source .= "extern char oracle_use_{$index}[sizeof(struct oracle_$index) + 1];";
        }
        $dump = $this->compile(['-fsyntax-only', '-Xclang', '-fdump-record-layouts'], $source);
        preg_match_all('/^ +0 \| struct oracle_\d+\n.*\n((?: +\d.*\n)*)/m', $dump, $blocks);
        return array_combine(array_keys($records), array_map(self::readMembers(...), $blocks[1]));
    }

    /** A line is "OFFSET[:FIRST-LAST] | TYPE NAME", indented by its depth. The name may be empty. */
    private static function readMembers(string $block): array
    {
        preg_match_all('/^ *(\d+)(?::(\d*)-(\d*))? \|( +).* (\w*)$/m', $block, $lines, PREG_SET_ORDER);
        if (count($lines) !== substr_count($block, "\n")) {
            throw new RuntimeException("Cannot read this layout:\n$block");
        }
        [$members, $path] = [[], []];
        foreach ($lines as [, $offset, $first, $last, $indent, $name]) {
            $path = [...array_slice($path, 0, intdiv(strlen($indent) - 5, 2)), $name];
            if ($name !== '') {
                $width = $first === '' ? null : (int) $last - (int) $first + 1;
                $members[implode('.', array_filter($path))] = [8 * (int) $offset + (int) $first, $width];
            }
        }
        return $members;
    }

    private function compile(array $options, string $source): string
    {
        $target = '--target=' . self::TRIPLES[$this->target->name];
        return self::run([$target, '-ffreestanding', ...$this->options, ...$options], $source);
    }

    private static function run(array $options, string $source): string
    {
        [$status, $output] = Process::run(['clang', '-std=gnu2x', '-w', '-x', 'c', ...$options, '-'], $source);
        if ($status !== 0) {
            $fault = substr($output, max(0, strpos($output, 'error: ') - 40), 4000);
            throw new RuntimeException("Clang failed ($status):\n$fault");
        }
        return $output;
    }
}
