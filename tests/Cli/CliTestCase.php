<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;
use PHPUnit\Framework\TestCase;

/** Runs bin/packed as a user does, with a scratch folder for its input. */
abstract class CliTestCase extends TestCase
{
    protected const BIN = __DIR__ . '/../../bin';
    protected const TOOL = self::BIN . '/packed';

    protected string $folder;

    protected function setUp(): void
    {
        $this->folder = sys_get_temp_dir() . '/packed-cli-' . bin2hex(random_bytes(8));
        mkdir($this->folder);
    }

    protected function tearDown(): void
    {
        self::remove($this->folder);
    }

    protected static function packed(string ...$arguments): PhpResult
    {
        return Php::runFile(self::TOOL, ['packed.accelerate' => 1], $arguments);
    }

    protected function file(string $name, string $contents): string
    {
        $path = "$this->folder/$name";
        is_dir(dirname($path)) || mkdir(dirname($path), recursive: true);
        file_put_contents($path, $contents);
        return $path;
    }

    protected function assertOutcome(int $exitCode, string $stdout, string $stderr, PhpResult $result): void
    {
        $this->assertStringMatchesFormat($stderr, $result->stderr);
        $this->assertStringMatchesFormat($stdout, $result->stdout);
        $this->assertSame($exitCode, $result->exitCode);
    }

    private static function remove(string $path): void
    {
        if (is_link($path) || !is_dir($path)) {
            unlink($path);
            return;
        }
        foreach (array_diff(scandir($path), ['.', '..']) as $name) {
            self::remove("$path/$name");
        }
        rmdir($path);
    }
}
