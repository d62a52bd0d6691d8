<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\Tests\Libraries\CompiledLibrary;

/** @group children */
final class LostPageTest extends FileTestCase
{
    private const PRELUDE = 'use Packed\Tests\Services\Accesses; require "' . __DIR__ . '/Accesses.php";';

    /** Changes of a table whose second half cannot be had. None may touch its first half, or `$heap`. */
    private const CHANGES = <<<'PHP'
        function changes(Buffer $table, Packed\Int32Array $heap, Packed\Writer $writer): array
        {
            $ints = Packed\Int32Array::view($table);
            $rows = Packed\Layout::parse('struct Row { int id, other; };')->viewArray($table);
            [$front, $back] = [$ints->window(0, 32768), $ints->window(32768, 32768)];
            [$firstRow, $lostRow] = [$rows[0], $rows[20000]];
            return [
                'sort' => $ints->sort(...),
                'sort a column' => $rows->column('id')->sort(...),
                'sortBy' => fn () => $rows->sortBy('id'),
                'reverse' => $ints->reverse(...),
                'fill' => fn () => $ints->fill(1),
                'add' => fn () => $ints->add(1),
                'multiply' => fn () => $front->multiply($back),
                'multiply a copy' => fn () => $heap->window(0, 32768)->multiply($back),
                'copyFrom' => fn () => $front->copyFrom($back),
                'copy in' => fn () => $ints->copyFrom($heap),
                'copy out' => fn () => $heap->copyFrom($ints),
                'convert out' => fn () => $heap->copyFrom(Packed\Uint32Array::view($table)),
                'setBytes' => fn () => $table->setBytes(0, $table->window(131072)),
                'setBytes in' => fn () => $table->setBytes(0, $heap->buffer()),
                'setBytes out' => fn () => $heap->buffer()->setBytes(0, $table),
                'swap' => fn () => $rows->swap(0, 20000),
                'assign' => fn () => $rows[0] = $lostRow,
                'Writer bytes' => fn () => $writer->bytes($table),
                'Writer array' => fn () => $writer->array($ints),
            ];
        }
        PHP;

    public function testAnotherThreadNeverThrowsIntoPhp(): void
    {
        $library = new CompiledLibrary(<<<'C'
            #include <pthread.h>
            #include <signal.h>
            #include <unistd.h>
            static const volatile char *kept;
            static void report(int number) { write(1, "passed on", 9); _exit(0); }
            static void *touch(void *ends) { char go; read(*(int *)ends, &go, 1); (void)kept[65536]; return 0; }
            void watch(void) { signal(SIGBUS, report); }
            // The thread touches the bytes once PHP has written to the pipe, so after this call.
            void keep(const void *bytes) {
                static int ends[2];
                pthread_t thread;
                kept = bytes;
                pipe(ends);
                dup2(ends[1], 100);
                pthread_create(&thread, 0, touch, ends);
            }
            C, ['-pthread']);

        self::assertSame('passed on', $this->outputOf(<<<PHP
            \$c = Packed\Library::open('$library->path', 'void watch(void); void keep(const void *bytes);');
            PHP . <<<'PHP'
            $c->watch();
            file_put_contents('table', str_repeat('a', 131072));
            $c->keep($table = Buffer::map('table'));
            file_put_contents('table', '');
            file_put_contents('php://fd/100', '!');
            sleep(60);
            PHP));
    }

    public function testNothingIsWrittenBackFromALostPage(): void
    {
        // Only the middle is lost, as on a full disk, so that a look at the last page finds nothing.
        $library = new CompiledLibrary(<<<'C'
            #define _GNU_SOURCE
            #include <sys/mman.h>
            #include <unistd.h>
            int lose(char *bytes, int offset, int size) {
                int empty = memfd_create("empty", 0);
                void *at = mmap(bytes + offset, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, empty, 0);
                return close(empty) == 0 && at != MAP_FAILED;
            }
            C);
        $output = $this->outputOf(self::PRELUDE . self::CHANGES . <<<PHP
            \$c = Packed\Library::open('$library->path', 'int lose(void *bytes, int offset, int size);');
            PHP . <<<'PHP'
            $contents = pack('V*', ...range(65536, 1));
            $start = function () use ($contents) {
                file_put_contents('table', $contents);
                $writer = new Packed\Writer();
                $writer->bytes(strrev($contents));
                $writer->seek(0);
                return [Buffer::map('table', true), Packed\Int32Array::from(range(1, 65536)), $writer];
            };
            foreach (array_keys(changes(...$start())) as $name) {
                [$table, $heap, $writer] = $start();
                $change = changes($table, $heap, $writer)[$name];
                $c->lose($table, 131072, 65536) or exit(1);
                $outcomes[$name] = [
                    strtok(Accesses::outcome($change), ':'),
                    file_get_contents('table') === $contents,
                    $heap->toArray() === range(1, 65536),
                    $writer->toBytes() === strrev($contents),
                ];
            }
            echo json_encode($outcomes);
            PHP);
        $outcomes = json_decode($output, true);

        self::assertSame(array_fill_keys(array_keys($outcomes), ['Packed\IoException', true, true, true]), $outcomes);
    }

    public function testAReaderStaysWhereItWas(): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            $open = Packed\Layout::parse('struct R { char n; char t[] __attribute__((counted_by(n))); };');
            $calls = [
                ['uint32'], ['uint32', Packed\Endian::Big], ['float64'], ['uint', 3], ['varuint'], ['bits', 3],
                ['bytes', 9], ['until', "\0"], ['frame', 1, 9], ['feed', 'a'], ['struct', $open],
            ];
            foreach ($calls as $arguments) {
                $method = array_shift($arguments);
                file_put_contents('table', str_repeat("\1", 64));
                $reader = new Packed\Reader(Buffer::map('table', true));
                file_put_contents('table', '');
                $outcome = strtok(Accesses::outcome(fn () => $reader->$method(...$arguments)), ':');
                echo "$outcome {$reader->position()} {$reader->remaining()}\n";
            }
            PHP);

        self::assertSame(str_repeat("Packed\\IoException 0 64\n", 11), $output);
    }

    public static function waysToBlockSignals(): array
    {
        $signal = 'pcntl_signal(SIGHUP, $read); posix_kill(getmypid(), SIGHUP);';
        return [
            'async handler' => ["pcntl_async_signals(true); $signal"],
            'dispatched handler' => ["$signal pcntl_signal_dispatch();"],
            'ticks' => ["declare(ticks=1) { $signal }"],
            'mask' => ['pcntl_sigprocmask(SIG_BLOCK, range(1, 31)); $read();'],
            'mask, then mapping' => ['pcntl_sigprocmask(SIG_BLOCK, [SIGBUS]); $map(); $read();'],
            'mapping in a handler' => [
                '$read = fn () => [$map(), $read()];' . "$signal pcntl_signal_dispatch();",
            ],
        ];
    }

    /** @dataProvider waysToBlockSignals */
    public function testTheWorkerLivesWhilePcntlBlocksSignals(string $blocked): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            $map = function () use (&$table) {
                file_put_contents('table', str_repeat('x', 1 << 18));
                $table = Buffer::map('table');
                file_put_contents('table', 'short');
            };
            $read = function () use (&$table) {
                echo chr($table[0]), ' ', strtok(Accesses::outcome(fn () => $table[200_000]), ':');
            };
            $map();
            PHP . $blocked . 'echo " ", chr($table[1]);');

        self::assertSame('s Packed\IoException h', $output);
    }

    public function testEveryAccessWorksInASignalHandler(): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            file_put_contents('table', str_repeat("\0", 8192));
            pcntl_async_signals(true);
            foreach (Accesses::of(Buffer::map('table', true)) as $name => $access) {
                pcntl_signal(SIGHUP, function () use ($name, $access, &$outcomes) {
                    $outcomes[$name] = Accesses::outcome($access);
                });
                posix_kill(getmypid(), SIGHUP);
            }
            echo json_encode($outcomes);
            PHP);

        self::assertSame(['nothing'], array_values(array_unique(json_decode($output, true))));
    }

    public function testHandlersThatChainToEachOtherEndAtTheFirst(): void
    {
        $library = new CompiledLibrary(<<<'C'
            #include <signal.h>
            static struct sigaction before;
            static volatile int calls;
            static void first(int number) { calls += 100; }
            static void chain(int number, siginfo_t *info, void *context) {
                calls++;
                before.sa_sigaction(number, info, context);
            }
            void install_first(void) { signal(SIGBUS, first); }
            void install_chain(void) {
                sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = chain, .sa_flags = SA_SIGINFO}, &before);
            }
            int provoke(void) { raise(SIGBUS); return calls; }
            C);
        $this->file('table', 'bytes');
        $output = $this->outputOf(<<<PHP
            \$declarations = 'void install_first(void); void install_chain(void); int provoke(void);';
            \$c = Packed\Library::open('$library->path', \$declarations);
            \$c->install_first();
            for (\$i = 0; \$i < 20; \$i++) {
                Buffer::map('table');
                \$c->install_chain();
            }
            Buffer::map('table');
            echo \$c->provoke();
            PHP);

        self::assertSame('101', $output);
    }

    public function testAFaultThatIsReportedAsOneOfAlignment(): void
    {
        $library = new CompiledLibrary(<<<'C'
            #define _GNU_SOURCE
            #include <signal.h>
            void fault(void *address) {
                struct sigaction ours;
                siginfo_t info = {.si_signo = SIGBUS, .si_code = BUS_ADRALN};
                info.si_addr = address;
                sigaction(SIGBUS, 0, &ours);
                ours.sa_sigaction(SIGBUS, &info, 0);
            }
            C);
        $this->file('table', 'bytes');
        $output = $this->outputOf(self::PRELUDE . <<<PHP
            \$c = Packed\Library::open('$library->path', 'void fault(const void *address);');
            echo Accesses::outcome(fn () => \$c->fault(Buffer::map('table')));
            PHP);

        self::assertStringStartsWith('Packed\IoException: Part of the mapped file', $output);
    }
}
