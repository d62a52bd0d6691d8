<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;

final class ApplicationTest extends CliTestCase
{
    public function testHelpAndVersion(): void
    {
        $this->assertOutcome(0, "Usage: packed COMMAND%a  explain  List %a--version%a", '', self::packed('--help'));
        $this->assertOutcome(0, "Usage: packed explain [OPTION...] FILE...\n%a", '', self::packed('explain', '-h'));
        $this->assertOutcome(0, 'packed ' . phpversion('packed') . " on PHP %s\n", '', self::packed('--version'));
    }

    public function testAWrongCommandLineExitsWith2(): void
    {
        $mistakes = [
            "missing COMMAND; try 'packed --help'" => [],
            "unknown command 'ex\\x1bplain'; try 'packed --help'" => ["ex\eplain"],
            "unknown option '--fast'; try 'packed --help'" => ['--fast'],
            "missing FILE; try 'packed explain --help'" => ['explain'],
            "unknown option '-x'; try 'packed explain --help'" => ['explain', 'a.php', '-x'],
        ];
        foreach ($mistakes as $message => $arguments) {
            $this->assertOutcome(2, '', "packed: $message\n", self::packed(...$arguments));
        }
    }

    public function testItRunsThroughASymbolicLink(): void
    {
        symlink(self::TOOL, "$this->folder/link");

        $this->assertTrue(is_executable("$this->folder/link"));
        $this->assertOutcome(0, 'Usage: %a', '', Php::runFile("$this->folder/link", [], ['--help']));
    }

    public function testOnlyHelpWorksWithoutTheExtension(): void
    {
        $run = static fn (string ...$arguments) => self::spawn(['-n', self::TOOL, ...$arguments], tmpfile());

        $this->assertOutcome(1, '', "packed: the packed extension is not loaded; %s\n", $run('explain', __FILE__));
        $this->assertOutcome(0, '', '', $run('explain', '--help'));
    }

    public function testAClosedPipeEndsItQuietly(): void
    {
        // The child waits for the end of its input, which comes after its output has been closed.
        $wait = $this->file('wait.php', '<?php fgets(STDIN);');
        $result = self::spawn(['-d', "auto_prepend_file=$wait", self::TOOL, '--help'], ['pipe', 'w']);

        $this->assertOutcome(0, '', '', $result);
    }

    public function testAnyOtherWriteErrorIsAFailure(): void
    {
        $result = self::spawn([self::TOOL, '--help'], ['file', $this->file('read-only', ''), 'r']);

        $this->assertOutcome(1, '', "packed: cannot write the output: Bad file descriptor\n", $result);
    }

    /** Runs PHP with the given standard output, which is not captured. */
    private static function spawn(array $arguments, mixed $stdout): PhpResult
    {
        $process = proc_open([PHP_BINARY, ...$arguments], [['pipe', 'r'], $stdout, ['pipe', 'w']], $pipes);
        isset($pipes[1]) && fclose($pipes[1]);
        fclose($pipes[0]);
        $stderr = stream_get_contents($pipes[2]);
        return new PhpResult('', $stderr, proc_close($process));
    }
}
