<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Cli\Arguments;
use Packed\Cli\Help;
use Packed\Cli\Option;
use Packed\Cli\Signature;
use Packed\Cli\UsageError;
use PHPUnit\Framework\TestCase;

final class ArgumentsTest extends TestCase
{
    private Signature $signature;

    protected function setUp(): void
    {
        require_once __DIR__ . '/../../bin/autoload.php';
        $this->signature = new Signature('show', 'Show it', ['HEADER', '[STRUCT]'], [
            new Option('count', 'How many', 'N'),
            new Option('hex', 'In hex'),
        ]);
    }

    public function testOptionsAndOperandsMix(): void
    {
        $lines = [
            [['a'], ['a'], null, false],
            [['--count=1=2', 'a', '--hex', '-'], ['a', '-'], '1=2', true],
            [['a', '--count', '-3'], ['a'], '-3', false],
            [['--count=1', '--count=', '--', '--hex', '--'], ['--hex', '--'], '', false],
        ];
        foreach ($lines as [$words, $operands, $count, $hex]) {
            $parsed = Arguments::parse($this->signature, $words);
            $this->assertSame($operands, $parsed->operands);
            $this->assertSame([$count, $hex], [$parsed->value('count'), $parsed->has('hex')]);
        }
    }

    public function testMistakesAreNamed(): void
    {
        $mistakes = [
            'missing HEADER' => ['--hex'],
            "unexpected argument 'c'" => ['a', 'b', 'c'],
            '--count needs a value' => ['a', '--count'],
            '--hex takes no value' => ['a', '--hex=1'],
            "unknown option '--size'" => ['a', '--size=1'],
            "unknown option '-xhex'" => ['a', '-xhex'],
        ];
        foreach ($mistakes as $message => $words) {
            try {
                Arguments::parse($this->signature, $words);
                $this->fail("Accepted, instead of: $message");
            } catch (UsageError $error) {
                $this->assertSame($message, $error->getMessage());
            }
        }
    }

    public function testHelpFollowsTheSignature(): void
    {
        $this->assertSame(<<<'TEXT'
            Usage: packed show [OPTION...] HEADER [STRUCT]

            Show it.

            Options:
              --count=N  How many
              --hex      In hex
              --help     Print this text

            TEXT, Help::command($this->signature));
    }
}
