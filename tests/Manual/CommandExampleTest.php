<?php

declare(strict_types=1);

namespace Packed\Tests\Manual;

use Packed\Tests\Cli\CliTestCase;

/**
 * A `console` block is a transcript: its commands run in an empty folder, and each prints the lines below it.
 *
 * @group children
 */
final class CommandExampleTest extends CliTestCase
{
    public static function transcripts(): iterable
    {
        foreach (Page::allBlocks() as $place => $block) {
            if ($block->language === 'console') {
                yield $place => [$block->code];
            }
        }
    }

    /** @dataProvider transcripts */
    public function testEachCommandPrintsWhatIsShown(string $transcript): void
    {
        $this->assertStringStartsWith('$ ', $transcript);
        preg_match_all('~^\$ (.*)\n((?:(?!\$ ).*\n)*)~m', $transcript, $steps);
        $this->assertNotSame('', implode($steps[2]), 'The example shows no output, so nothing would be checked');

        foreach ($steps[1] as $number => $command) {
            [$output, $exitCode] = $this->shell($command);
            $this->assertSame([self::steady($steps[2][$number]), 0], [self::steady($output), $exitCode], $command);
        }
    }

    /** The counts of `packed profile` depend on how soon a function is compiled. */
    private static function steady(string $output): string
    {
        return preg_replace('~fell back \d+ times~', 'fell back N times', $output);
    }

    /** Returns the output, errors included, and the exit code. */
    private function shell(string $command): array
    {
        $packed = implode(' ', array_map(escapeshellarg(...), [PHP_BINARY, '-d', 'packed.accelerate=1', self::TOOL]));
        // Node has no use for a sanitizer's runtime.
        $setup = 'unset PACKED_COMPILE_STRESS; node() { env -u LD_PRELOAD node "$@"; };';
        $process = proc_open(
            ['bash', '-o', 'pipefail', '-c', "$setup packed() { $packed \"\$@\"; }\n$command"],
            [['file', '/dev/null', 'r'], ['pipe', 'w'], ['redirect', 1]],
            $pipes,
            $this->folder,
        );
        return [stream_get_contents($pipes[1]), proc_close($process)];
    }
}
