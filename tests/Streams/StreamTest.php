<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

use Packed\Endian;
use Packed\EndOfDataException;
use Packed\IoException;
use Packed\Reader;
use Packed\Tests\Support\AssertsFaults;
use Packed\Uint8Array;
use PHPUnit\Framework\TestCase;

final class StreamTest extends TestCase
{
    use AssertsFaults;

    private string $path;

    protected function setUp(): void
    {
        $this->path = tempnam(sys_get_temp_dir(), 'packed');
    }

    protected function tearDown(): void
    {
        unlink($this->path);
    }

    public function testFilesPipesAndFiltersGiveTheSameNumbers(): void
    {
        $numbers = range(1, 30_000);
        $bytes = 'x' . pack('N*', ...$numbers);
        $sources = [
            [$bytes, fn () => fopen($this->path, 'rb')],
            [gzencode($bytes), fn () => fopen("compress.zlib://$this->path", 'rb')],
            [gzdeflate($bytes), fn () => fopen("php://filter/read=zlib.inflate/resource=$this->path", 'rb')],
            [$bytes, fn () => popen('cat ' . escapeshellarg($this->path), 'r')],
            ['', fn () => fopen('data:;base64,' . base64_encode($bytes), 'rb')],
        ];
        foreach ($sources as [$contents, $open]) {
            file_put_contents($this->path, $contents);
            $reader = Reader::fromStream($open(), Endian::Big);
            $reader->skip(1);
            for ($read = []; !$reader->atEnd();) {
                $read[] = $reader->uint32();
            }
            self::assertSame($numbers, $read);
            self::assertThrows(EndOfDataException::class, $reader->uint8(...));
        }
    }

    public function testAFailedFilterNeverLooksLikeTheEnd(): void
    {
        $intact = deflate_add(deflate_init(ZLIB_ENCODING_RAW), 'intact', ZLIB_FULL_FLUSH);
        file_put_contents($this->path, $intact . str_repeat("\xff", 100));
        $stream = fopen($this->path, 'rb');
        stream_set_chunk_size($stream, strlen($intact));
        stream_filter_append($stream, 'zlib.inflate');
        $reader = Reader::fromStream($stream);
        self::assertSame('intact', $reader->bytes(6));
        self::assertThrows(IoException::class, fn () => @$reader->atEnd(), 'failed');
        self::assertThrows(IoException::class, fn () => @$reader->atEnd(), 'failed');
    }

    public function testALargeFileIsSkippedInConstantMemory(): void
    {
        $file = fopen($this->path, 'r+b');
        ftruncate($file, 16 << 20);
        $reader = Reader::fromStream($file);
        memory_reset_peak_usage();
        $before = memory_get_usage();
        $reader->seek((16 << 20) - 5);
        self::assertLessThan(4 << 20, memory_get_peak_usage() - $before);
        self::assertSame(5, $reader->remaining());
    }

    public function testASocketIsNotAskedForMoreThanIsNeeded(): void
    {
        [$reader, $peer] = self::connect();
        self::assertReadsWhatHasArrived($reader, $peer);
    }

    public function testAFifoIsNotAskedForMoreThanIsNeeded(): void
    {
        unlink($this->path);
        exec('mkfifo ' . escapeshellarg($this->path), result_code: $status);
        self::assertSame(0, $status);
        $peer = fopen($this->path, 'r+b');
        self::assertReadsWhatHasArrived(Reader::fromStream(fopen($this->path, 'rb')), $peer);
    }

    public function testATimeOutIsNotTheEnd(): void
    {
        [$reader, $peer] = self::connect();
        fwrite($peer, "\1\0");
        self::assertThrows(IoException::class, $reader->uint32(...), 'timed out');
        self::assertThrows(IoException::class, fn () => $reader->frame(1, 9, 5), 'timed out');
        fwrite($peer, "\0\0");
        self::assertSame(1, $reader->uint32());
        self::assertThrows(IoException::class, $reader->atEnd(...), 'timed out');
        fclose($peer);
        self::assertTrue($reader->atEnd());
    }

    public function testANonBlockingSocketWithNothingYet(): void
    {
        [$reader, $peer, $socket] = self::connect();
        // PHP goes on reporting this time-out after the socket has stopped blocking.
        self::assertThrows(IoException::class, $reader->uint8(...), 'timed out');
        stream_set_blocking($socket, false);
        self::assertSame([null, false, false], [$reader->frame(1, 9), $reader->has(1), $reader->atEnd()]);
        fwrite($peer, "\2a");
        self::assertThrows(IoException::class, $reader->uint32(...), 'not ended');
        fwrite($peer, 'b');
        self::assertSame('ab', $reader->frame(1, 9)->bytes(2));
        fclose($peer);
        self::assertTrue($reader->atEnd());
    }

    public function testAClosedStream(): void
    {
        $stream = ScriptedStream::open(['ab', 'c']);
        $reader = Reader::fromStream($stream);
        $reader->skip(1);
        fclose($stream);
        self::assertSame([1, 'b'], [$reader->remaining(), $reader->bytes(1)]);
        self::assertThrows(IoException::class, $reader->atEnd(...), 'closed');
        self::assertThrows(\TypeError::class, fn () => Reader::fromStream($stream));
        self::assertThrows(\TypeError::class, fn () => Reader::fromStream(stream_context_create()));
        self::assertThrows(\Error::class, fn () => clone $reader, 'stream');
        self::assertThrows(\Error::class, fn () => $reader->feed('a'), 'stream');
    }

    public function testNothingIsLostWhenAWrapperThrowsOrFails(): void
    {
        $pieces = ['a', fn () => throw new \LogicException(), 'b', false, 'c'];
        $reader = Reader::fromStream(ScriptedStream::open($pieces));
        self::assertThrows(\LogicException::class, fn () => $reader->until('c'));
        self::assertThrows(IoException::class, fn () => $reader->until('c'), 'failed');
        self::assertSame('ab', $reader->until('c'));
    }

    public function testAWrapperCannotReenterTheReader(): void
    {
        foreach ([['uint8'], ['bits', 1], ['seek', 0], ['skip', 1], ['align'], ['has', 9], ['until', 'a']] as $call) {
            $reenter = function () use (&$reader, $call) {
                self::assertThrows(\Error::class, fn () => $reader->{$call[0]}(...array_slice($call, 1)), 'middle');
                return 'c';
            };
            $reader = Reader::fromStream(ScriptedStream::open(['ab', $reenter]));
            self::assertSame('abc', $reader->bytes(3));
        }
    }

    public function testAWrapperCannotCloseTheStreamInMidRead(): void
    {
        $stream = ScriptedStream::open([
            function () use (&$stream) {
                return @fclose($stream) ? 'gone' : 'open';
            },
        ]);
        self::assertSame('open', Reader::fromStream($stream)->bytes(4));
        self::assertTrue(fclose($stream));
    }

    private static function connect(): array
    {
        [$socket, $peer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
        stream_set_timeout($socket, 0, 1000);
        return [Reader::fromStream($socket), $peer, $socket];
    }

    private static function assertReadsWhatHasArrived(Reader $reader, $peer): void
    {
        fwrite($peer, "\xac\x02");
        self::assertSame(300, $reader->varuint());
        fwrite($peer, "line\r\n\1");
        self::assertSame('line', $reader->until("\r\n"));
        fwrite($peer, 'z');
        self::assertSame('z', $reader->frame(1, 9)->bytes(1));
        fclose($peer);
        self::assertTrue($reader->atEnd());
    }

    public function testAReaderContinuesFromWhatPhpHasBuffered(): void
    {
        $stream = ScriptedStream::open(["header\nab", 'cd']);
        self::assertSame("header\n", fgets($stream));
        self::assertSame('abcd', Reader::fromStream($stream)->bytes(4));
    }

    public function testAStreamMayCloseTheBytesThatItIsAddingTo(): void
    {
        $close = function () use (&$first) {
            $first->buffer()->close();
            return 'cd';
        };
        $reader = Reader::fromStream(ScriptedStream::open(['ab', $close]));
        $first = $reader->array(Uint8Array::class, 1);
        self::assertThrows(\Error::class, fn () => $reader->bytes(3), 'closed');
    }
}
