<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

use Packed\Tests\Cli\CliTestCase;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;

abstract class ExampleTestCase extends CliTestCase
{
    protected static function example(string $name, string ...$arguments): PhpResult
    {
        return Php::runFile(__DIR__ . "/../../examples/$name.php", [], $arguments);
    }

    /** Runs a command in the scratch folder, and returns its output. */
    protected function shell(string $command): string
    {
        $folder = escapeshellarg($this->folder);
        $output = (string) shell_exec("cd $folder && export LC_ALL=C && $command && echo ok");
        $this->assertStringEndsWith("ok\n", $output, $command);
        return substr($output, 0, -3);
    }

    /** @param array<string, string> $files the bytes of each, by the message that it should get */
    protected function assertRefuses(string $example, array $files): void
    {
        foreach ($files as $message => $bytes) {
            $file = $this->file('bad', $bytes);
            $this->assertOutcome(1, '%A', "$file: $message\n", self::example($example, $file));
        }
        $this->assertOutcome(1, '', "$this->folder: not a readable file\n", self::example($example, $this->folder));
        $this->assertOutcome(2, '', "Usage: $example.php FILE\n", self::example($example));
    }
}
