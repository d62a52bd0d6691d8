<?php

declare(strict_types=1);

namespace Packed\Cli\Profile;

use Packed\Cli\Failure;

/** Machine code as text, by GNU objdump. */
final class Disassembler
{
    /** By the name of our back end. */
    private const OPTIONS = ['x86-64' => ['-m', 'i386:x86-64', '-M', 'intel'], 'aarch64' => ['-m', 'aarch64']];

    public static function text(string $code, string $target): string
    {
        $file = tmpfile() ?: throw new Failure('cannot make a temporary file for objdump');
        fwrite($file, $code);
        $path = stream_get_meta_data($file)['uri'] ?? '';
        $command = ['objdump', '-D', '-b', 'binary', '--no-show-raw-insn', ...self::OPTIONS[$target], $path];
        exec(implode(' ', array_map(escapeshellarg(...), $command)) . ' 2>&1', $lines, $status);
        if ($status !== 0) {
            throw new Failure('--asm needs objdump from GNU binutils: ' . implode(' ', $lines));
        }
        return strtr(implode("\n", preg_grep('/^ *[0-9a-f]+:\t/', $lines) ?: []), "\t", ' ') . "\n";
    }
}
