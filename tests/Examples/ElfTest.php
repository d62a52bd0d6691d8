<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;
use PHPUnit\Framework\TestCase;

/** @group children */
final class ElfTest extends TestCase
{
    private string $file;

    protected function setUp(): void
    {
        $this->file = tempnam(sys_get_temp_dir(), 'elf');
    }

    protected function tearDown(): void
    {
        unlink($this->file);
    }

    public function testThePhpBinaryMatchesReadelf(): void
    {
        $this->assertMatchesReadelf(self::phpBinary()[0] ?? PHP_BINARY, self::elf(...self::phpBinary()));
    }

    public function testAnObjectFileMatchesReadelf(): void
    {
        $this->compile();

        $this->assertMatchesReadelf($this->file, self::elf($this->file));
    }

    public function testOtherWordSizesAndByteOrdersMatchReadelf(): void
    {
        foreach (['elf64-big', 'elf32-big', 'elf32-little'] as $target) {
            file_put_contents($this->file, 'payload');
            $this->shell("objcopy -I binary -O $target");

            $this->assertMatchesReadelf($this->file, self::elf($this->file));
        }
    }

    public function testAMissingHeaderSaysWhatToInstall(): void
    {
        $result = self::elf("--header=$this->file.h");

        $this->assertStringMatchesFormat("%s$this->file.h is missing; install %slibc6-dev%s\n", $result->stderr);
        $this->assertSame(1, $result->exitCode);
    }

    public function testTheLimitShortensBothLists(): void
    {
        $result = self::elf('--limit=2', ...self::phpBinary());

        $this->assertSame(2, preg_match_all('/Name\n.*\n.*\n +and \d+ more$/m', $result->stdout), $result->stdout);
    }

    public function testNamesCannotControlTheTerminal(): void
    {
        file_put_contents($this->file, str_replace('counter', "\e[2J\x9b\n\\", $this->compile()));

        $this->assertStringContainsString(' \033[2J\233\n\\\\' . "\n", self::elf($this->file)->stdout);
    }

    public function testABadFileGetsOneLineOfExplanation(): void
    {
        $good = $this->compile();
        $sections = unpack('P', $good, 40)[1];
        $files = [
            'empty' => '',
            'unknown word size' => substr_replace($good, "\x03", 4, 1),
            'cut in the header' => substr($good, 0, 30),
            'cut in the section table' => substr($good, 0, -1),
            'no section table' => substr_replace($good, pack('P', 0), 40, 8),
            'huge table offset' => substr_replace($good, pack('P', -8), 40, 8),
            'short section headers' => substr_replace($good, pack('v', 0), 58, 2),
            'no such name table' => substr_replace($good, pack('v', 999), 62, 2),
            'name outside its table' => substr_replace($good, pack('V', 1 << 30), $sections + 64, 4),
        ];
        foreach ($files as $fault => $bytes) {
            file_put_contents($this->file, $bytes);
            $result = self::elf($this->file);
            $this->assertSame(1, $result->exitCode, $fault);
            $this->assertStringMatchesFormat("$this->file: %s\n", $result->stderr, $fault);
        }
        $this->assertSame(__DIR__ . ": not a readable file\n", self::elf(__DIR__)->stderr);
    }

    private function assertMatchesReadelf(string $file, PhpResult $result): void
    {
        $this->assertSame(['', 0], [$result->stderr, $result->exitCode]);
        [$sections, $symbols] = explode("\n\n", $result->stdout);
        $this->assertSame(
            self::rows(
                '/^ +\[ *(\d+)\] (\S*) +\S+ +(\w{8,16}) (\w+) (\w+) /m',
                $this->shell('readelf --wide --sections', $file),
                static fn ($index, $name, $address, $offset, $size) =>
                    sprintf('%d %016s ', $index, $address) . hexdec($offset) . ' ' . hexdec($size) . " $name",
            ),
            self::rows(
                '/^ *(\d+)  (\w{16}) +(\w+) +(\d+)  \S+ +(.*)$/m',
                $sections,
                static fn ($index, $address, $offset, $size, $name) =>
                    "$index $address " . hexdec($offset) . " $size $name",
            ),
        );

        // readelf prints .symtab last. It adds versions to dynamic symbols, and names those of sections.
        $tables = explode('Symbol table ', $this->shell('readelf --wide --symbols', $file));
        $symbol = static fn ($index, $value, $size, $type, $binding, $name) =>
            sprintf('%d %016s %d ', $index, $value, intval($size, 0))
            . str_replace('GNU_', '', "$type $binding ") . ($type === 'SECTION' ? '' : $name);
        $this->assertSame(
            self::rows('/^ *(\d+): (\w{8,16}) +(\w+) (\w+) +(\w+) +\w+ +\w+ ?([^@\n]*)/m', end($tables), $symbol),
            self::rows('/^ *(\d+)  (\w{16}) +(\d+)  (\w+) +(\w+) +([^@\n]*)/m', $symbols, $symbol),
        );
    }

    private static function rows(string $pattern, string $text, callable $format): array
    {
        self::assertGreaterThan(1, preg_match_all($pattern, $text, $matches, PREG_SET_ORDER));
        return array_map(static fn (array $match) => $format(...array_slice($match, 1)), $matches);
    }

    private function compile(): string
    {
        $source = 'static int counter[9]; __attribute__((weak)) int *next(void) { return counter; }';
        $this->shell('echo ' . escapeshellarg($source) . ' | gcc -x c -c - -o');
        return file_get_contents($this->file);
    }

    private function shell(string $command, ?string $file = null): string
    {
        $output = shell_exec("LC_ALL=C $command " . escapeshellarg($file ?? $this->file) . ' && echo done');
        $this->assertStringEndsWith("done\n", (string) $output, $command);
        return $output;
    }

    /** The arguments that name PHP's binary: none, unless PHP_BINARY is a script that starts an emulator. */
    private static function phpBinary(): array
    {
        return file_get_contents(PHP_BINARY, length: 2) === '#!' ? [readlink('/proc/self/exe')] : [];
    }

    private static function elf(string ...$arguments): PhpResult
    {
        return Php::runFile(__DIR__ . '/../../examples/elf.php', [], $arguments);
    }
}
