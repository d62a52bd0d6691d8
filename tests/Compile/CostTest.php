<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Services\FileTestCase;
use Packed\Tests\Support\{Php, Server};

/**
 * What one function may take of a worker's time, memory and cache.
 *
 * @group children
 */
final class CostTest extends FileTestCase
{
    private const SMALL = '#[Packed\Compile] function small() { for ($i = 0; $i < 1000; $i++) {} }';

    private static function repeat(int $count, string $pattern): string
    {
        return implode(' ', array_map(fn (int $i) => str_replace('@', "$i", $pattern), range(0, $count - 1)));
    }

    /** A loop that takes another of its paths every 16 rounds. */
    private static function dispatch(int $paths, int $variables, string $start, string $path): string
    {
        $body = '';
        for ($i = 0; $i < $paths; $i++) {
            $body .= sprintf($path, $i, sprintf('$v%d = $v%d + $i & 0xffff;', $i % $variables, $i * 7 % $variables));
        }
        return self::repeat($variables, '$v@ = @;')
            . "for (\$i = 0; \$i < 200000; \$i++) { \$k = (\$i >> 4) % $paths; $start { $body } }";
    }

    public static function monsters(): array
    {
        return [
            'a large switch' => [
                self::dispatch(600, 100, 'switch ($k)', 'case %d: %s break;'),
                '/^a switch in it has too many cases for so many variables$/',
            ],
            'a long chain of ifs' => [
                self::dispatch(500, 280, '', 'if ($k === %d) { %s continue; }'),
                '/takes too long|too large|no room/',
            ],
            'a large match' => [
                'for ($i = 0; $i < 200; $i++) { $v0 = match ($i) { ' . self::repeat(30000, '@,') . ' => 1 }; }',
                '/^it has more than 20000 opcodes/',
            ],
            'a large string' => [
                '$v0 = crc32("' . str_repeat('x', 3 << 20) . '" . mt_getrandmax());',
                '/^its string literals take more than 1 MiB$/',
            ],
            'deep loops' => [
                self::repeat(250, 'for ($i@ = 0; $i@ < 1; $i@++)') . ' $v0 = 1;',
                '/^its loops are nested too deeply$/',
            ],
        ];
    }

    /** @dataProvider monsters */
    public function testACostlyFunctionIsGivenUpAndOthersAreStillCompiled(string $body, string $reason): void
    {
        $code = "#[Packed\Compile] function monster() { $body return \$v0; }" . self::SMALL
            . 'echo json_encode([monster(), small(), array_column(Packed\Compile::report(), "reason")]);';
        [$expected] = json_decode($this->outputOf($code, ['packed.compile' => 0]));
        [$result, , $reasons] = json_decode(Stress::at(0, fn () => $this->outputOf($code)));
        self::assertSame([$expected, null], [$result, $reasons[1]]);
        self::assertMatchesRegularExpression($reason, (string) $reasons[0]);
    }

    public function testReplacedMachineCodeIsFreed(): void
    {
        $paths = self::repeat(20, 'if ($k === @) { return @; }');
        $output = Stress::at(1, fn () => $this->outputOf(<<<PHP
            #[Packed\Compile] function paths(\$k) { $paths }
            function code_size() {
                preg_match_all('/^(\w+)-(\w+) r-xp \w+ 00:00 0 *$/m', file_get_contents('/proc/self/maps'), \$pages);
                return array_sum(array_map(fn (\$from, \$to) => hexdec(\$to) - hexdec(\$from), \$pages[1], \$pages[2]));
            }
            \$before = code_size();
            for (\$i = 0; \$i < 400; \$i++) {
                paths(intdiv(\$i, 20));
                \$i === 19 && \$first = code_size() - \$before;
            }
            echo (code_size() - \$before) / \$first;
            PHP, Php::MODES['no opcache']));
        self::assertSame('1', $output);
    }

    public function testEachRetryWaitsTwiceAsLong(): void
    {
        // Each loop gets machine code of its own, and there are more of them than a function may have.
        $loops = self::repeat(70, 'for ($i = 0; $i < 80; $i++) {}');
        $script = $this->file('index.php', <<<PHP
            <?php
            #[Packed\Compile] function loops() { $loops }
            loops();
            echo (int) Packed\Compile::report()[0]['compiled'];
            PHP);
        $server = new Server($script, Php::MODES['opcache'], ['PACKED_COMPILE_STRESS=0']);
        $tries = array_filter(array_map(fn () => $server->get(''), range(0, 310)));
        self::assertSame([0, 100, 300], array_keys($tries));
    }
}
