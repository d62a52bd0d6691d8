<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\{Buffer, IoException, Uint8Array};
use Packed\Tests\Libraries\CompiledLibrary;
use Packed\Tests\Support\{AssertsFaults, Php};

/** What the system or PHP cannot do comes back as an exception. */
final class SystemLimitTest extends FileTestCase
{
    use AssertsFaults;

    public function testAFileCanHaveMoreElementsThanAListOrAnIndex(): void
    {
        // The file is sparse, and only its last page is touched.
        $file = fopen("$this->folder/huge", 'w');
        ftruncate($file, 2 ** 32 + 1);
        $bytes = Uint8Array::view(Buffer::map("$this->folder/huge", writable: true));
        self::assertThrows(\Error::class, $bytes->toArray(...), 'cannot hold 4294967297 elements');
        self::assertThrows(\Error::class, fn () => $bytes->topK(PHP_INT_MAX), 'cannot hold 4294967297 elements');
        self::assertThrows(\ValueError::class, $bytes->argsort(...), 'do not fit in 32 bits');
    }

    public function testMoreSharedMemoryThanThereAreAddresses(): void
    {
        self::assertThrows(IoException::class, fn () => Buffer::shared(2 ** 48), 'shared memory', 2 ** 48);
    }

    public function testAFileWithContentsButNoSize(): void
    {
        self::assertThrows(IoException::class, fn () => Buffer::map('/proc/version'), 'contents but no size');
    }

    public function testAPathThatLeadsThroughAFile(): void
    {
        $path = $this->file('file', 'old') . '/below';
        self::assertThrows(IoException::class, fn () => (new Buffer(1))->save($path), $path);
    }

    public function testNoDescriptorsLeft(): void
    {
        $path = $this->file('file', 'old');
        $output = $this->outputOf(<<<'PHP'
            $limit = posix_getrlimit()['soft openfiles'];
            posix_setrlimit(POSIX_RLIMIT_NOFILE, 0, $limit);
            foreach ([Buffer::map(...), (new Buffer(1))->save(...)] as $use) {
                try {
                    $use('file');
                } catch (Packed\IoException $fault) {
                    echo $fault->getMessage(), "\n";
                }
            }
            posix_setrlimit(POSIX_RLIMIT_NOFILE, $limit, $limit);
            PHP);
        self::assertStringMatchesFormat("Cannot map \"$path\": %s\nCannot save \"$path\": %s\n", $output);
        self::assertSame([['file'], 'old'], [$this->names(), file_get_contents($path)]);
    }

    public function testARelativePathInAFolderThatIsGone(): void
    {
        $output = $this->outputOf(<<<'PHP'
            mkdir('gone');
            chdir('gone');
            rmdir("$argv[1]/gone");
            try {
                (new Buffer(1))->save('file');
            } catch (Packed\IoException $fault) {
                echo $fault->getMessage();
            }
            PHP);
        self::assertStringStartsWith('Cannot save', $output);
        self::assertSame([], $this->names());
    }

    public function testABusErrorThatIsNotOursGoesToTheEarlierHandler(): void
    {
        $library = new CompiledLibrary(<<<'C'
            #include <signal.h>
            static volatile sig_atomic_t caught;
            static void handle(int number) { caught++; }
            void install(void) { signal(SIGBUS, handle); }
            int provoke(void) { raise(SIGBUS); return caught; }
            C);
        $this->file('file', 'bytes');
        $output = $this->outputOf(<<<PHP
            \$c = Packed\Library::open('$library->path', 'void install(void); int provoke(void);');
            \$c->install();
            \$mapped = Buffer::map('file');
            echo \$c->provoke(), \$mapped->toBytes();
            PHP);
        self::assertSame('1bytes', $output);
    }

    public function testAnUnknownCpuLevelIsIgnoredWithAWarning(): void
    {
        $before = getenv('PACKED_CPU');
        putenv('PACKED_CPU=abacus');
        try {
            $result = Php::run('echo Packed\Int32Array::from([1, 2])->sum();', ['display_startup_errors' => 1]);
        } finally {
            putenv($before === false ? 'PACKED_CPU' : "PACKED_CPU=$before");
        }
        self::assertStringEndsWith('3', $result->stdout);
        self::assertStringContainsString('PACKED_CPU=abacus is ignored', $result->stdout . $result->stderr);
    }
}
