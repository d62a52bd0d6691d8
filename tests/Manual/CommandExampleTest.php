<?php

declare(strict_types=1);

namespace Packed\Tests\Manual;

use Packed\Tests\Cli\CliTestCase;

/** A `console` block is a transcript: its commands run in an empty folder, and each prints the lines below it. */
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
            $this->assertSame([$steps[2][$number], 0], $this->shell($command), $command);
        }
    }

    /** Returns the output, errors included, and the exit code. */
    private function shell(string $command): array
    {
        $packed = implode(' ', array_map(escapeshellarg(...), [PHP_BINARY, '-d', 'packed.accelerate=1', self::TOOL]));
        $process = proc_open(
            ['bash', '-o', 'pipefail', '-c', "packed() { $packed \"\$@\"; }\n$command"],
            [['file', '/dev/null', 'r'], ['pipe', 'w'], ['redirect', 1]],
            $pipes,
            $this->folder,
        );
        return [stream_get_contents($pipes[1]), proc_close($process)];
    }
}
