<?php

declare(strict_types=1);

namespace Packed\Tests\Manual;

use Packed\Bench\Suite;
use Packed\Tests\Compile\Stress;
use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** A `php` block prints what the comment after each `echo` says, or else the `text` block that follows it. */
final class PhpExampleTest extends TestCase
{
    private const COMMENTED_ECHO = '~(\becho .*?)(?:, "\\\\n")?; +// (.*)~';

    public static function examples(): iterable
    {
        return self::blocksFor('packed');
    }

    public static function ffiExamples(): iterable
    {
        return self::blocksFor('ffi');
    }

    public static function benchmarkSuites(): iterable
    {
        return self::blocksFor('bench');
    }

    /** @dataProvider examples */
    public function testAnExamplePrintsWhatItSays(Block $block): void
    {
        self::assertPrintsWhatItSays($block);
    }

    /**
     * @dataProvider ffiExamples
     * @group ffi
     */
    public function testAnFfiExamplePrintsWhatItSays(Block $block): void
    {
        self::assertPrintsWhatItSays($block);
    }

    /** @dataProvider benchmarkSuites */
    public function testABenchmarkExampleMakesASuite(Block $block): void
    {
        $autoload = var_export(Page::ROOT . '/bench/autoload.php', true);
        self::assertPrints(Suite::class, "
            namespace Packed\\Bench;
            use Packed\\Int32Array;
            require $autoload;
            function ffi() {}
            function packed() {}
            $block->code
            echo suite()::class;
        ");
    }

    private static function blocksFor(string $subject): iterable
    {
        foreach (Page::allBlocks() as $place => $block) {
            if ($block->language === 'php' && self::subjectOf($block) === $subject) {
                yield $place => [$block];
            }
        }
    }

    private static function subjectOf(Block $block): string
    {
        return match (true) {
            str_contains($block->code, 'function suite(): Suite') => 'bench',
            str_contains($block->code, 'FFI::') => 'ffi',
            default => 'packed',
        };
    }

    private static function assertPrintsWhatItSays(Block $block): void
    {
        preg_match_all(self::COMMENTED_ECHO, $block->code, $echoes);
        $expected = $block->output ?? implode("\n", $echoes[2]);
        self::assertNotSame('', trim($expected), 'The example shows no output, so nothing would be checked');

        // A line for each echo, so that "1" and "23" do not pass for "12" and "3".
        $code = preg_replace(self::COMMENTED_ECHO, '$1, "\n";', $block->code);
        self::assertPrints($expected, "ob_start();\n{$block->earlierCode}ob_end_clean();\n$code");
    }

    private static function assertPrints(string $expected, string $code): void
    {
        $result = Stress::at(null, fn () => Php::run($code));
        self::assertSame(
            [rtrim($expected, "\n"), '', 0],
            [rtrim($result->stdout, "\n"), $result->stderr, $result->exitCode],
        );
    }
}
