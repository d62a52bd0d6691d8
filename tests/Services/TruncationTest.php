<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\Tests\Support\Php;

/** @group children */
final class TruncationTest extends FileTestCase
{
    private static function prelude(): string
    {
        return 'use Packed\Tests\Services\Accesses; require ' . var_export(__DIR__ . '/Accesses.php', true) . ';';
    }

    public static function modes(): array
    {
        return Php::modes();
    }

    /** @dataProvider modes */
    public function testEveryHotAccessThrowsAndGoesOnThrowing(array $mode): void
    {
        $output = $this->outputOf(self::prelude() . <<<'PHP'
            $file = fopen('table', 'w');
            foreach (array_keys(Accesses::of(new Buffer(128))) as $name) {
                ftruncate($file, 8192);
                $buffer = Buffer::map('table', true);
                $access = Accesses::of($buffer)[$name];
                $round = 0;
                $outcomes["$name, first"] = Accesses::outcome(function () use ($access, $file, &$round) {
                    for (; $round < 20; $round++) {
                        $round === 10 && ftruncate($file, 0);
                        $access();
                    }
                }) . " in round $round";
                $outcomes["$name, again"] = Accesses::outcome($access) . " in round $round";
            }
            echo json_encode($outcomes);
            PHP, $mode);
        $expected = '/^Packed.IoException: .*table" is gone.* in round 10$/';
        self::assertSame([], preg_grep($expected, json_decode($output, true), PREG_GREP_INVERT));
    }

    public function testWhatIsLeftStaysReadableAndMappingAgainRecovers(): void
    {
        $this->file('table', str_repeat('a', 1 << 18));
        $output = $this->outputOf(self::prelude() . <<<'PHP'
            [$first, $second] = [Buffer::map('table'), Buffer::map('table')];
            file_put_contents('table', 'b');
            echo strtok(Accesses::outcome(fn () => $first->save('copy')), ':'), ' ';
            echo strtok(Accesses::outcome(fn () => $second->uint8(1 << 17)), ':'), ' ', chr($first->uint8(0));
            file_put_contents('table', str_repeat('c', 1 << 18));
            echo $first->isStale() ? ' stale ' : ' fresh ', chr(Buffer::map('table')->uint8(1 << 17));
            PHP);
        self::assertSame('Packed\IoException Packed\IoException b stale c', $output);
        self::assertSame(['table'], $this->names());
    }

    /** @dataProvider modes */
    public function testAnotherProcessTruncatesAtAnyMoment(array $mode): void
    {
        $output = $this->outputOf(self::prelude() . <<<'PHP'
            $random = new Random\Randomizer(new Random\Engine\Mt19937(7));
            $contents = $random->getBytes(1 << 17) & str_repeat("\x7f\x7f\x7f\0", 1 << 15);
            $child = proc_open([PHP_BINARY, '-n', '-r', '
                while ($delay = fgets(STDIN)) {
                    usleep((int) $delay);
                    fclose(fopen("table", "w"));
                    echo "\n";
                }'], [['pipe', 'r'], ['pipe', 'w']], $pipes, getcwd()); // a thread-safe PHP's chdir() is its own
            foreach (array_keys(Accesses::of(new Buffer(128))) as $name) {
                file_put_contents('table', $contents);
                $access = Accesses::of(Buffer::map('table', true))[$name];
                fwrite($pipes[0], $random->getInt(1, 500) . "\n");
                while (($outcomes[$name] = Accesses::outcome($access)) === 'nothing');
                fgets($pipes[1]);
            }
            proc_close($child);
            echo json_encode($outcomes);
            PHP, $mode + ['max_execution_time' => 20]);
        self::assertSame([], preg_grep('/^Packed.IoException: /', json_decode($output, true), PREG_GREP_INVERT));
    }

    public function testOtherBusErrorsAreLeftAlone(): void
    {
        $this->file('table', 'abc');
        $output = $this->outputOf(<<<'PHP'
            posix_setrlimit(POSIX_RLIMIT_CORE, 0, 0);
            foreach ([null, SIG_IGN, fn () => print('handled ')] as $handler) {
                if (pcntl_fork() === 0) {
                    $handler === null || pcntl_signal(SIGBUS, $handler);
                    $buffers = [Buffer::map('table'), Buffer::map('table', true)];
                    // QEMU reports a death by a signal there.
                    $handler === null && fclose(STDERR);
                    posix_kill(getmypid(), SIGBUS);
                    pcntl_signal_dispatch();
                    exit;
                }
                pcntl_wait($status);
                echo pcntl_wifsignaled($status) && pcntl_wtermsig($status) === SIGBUS ? 'killed ' : 'lived ';
            }
            PHP);
        self::assertSame('killed lived handled lived ', $output);
    }
}
