<?php

declare(strict_types=1);

namespace Packed\Tests\Threads;

use Packed\Buffer;
use Packed\Int32Array;
use Packed\IoException;
use Packed\Layout;
use Packed\Reader;
use ReflectionExtension;
use RuntimeException;

/** What each request does while the other threads do the same. A wrong result throws. */
final class Workload
{
    // Each is more than its cache holds.
    private const SCHEMAS = 150;
    private const FORMATS = 300;
    private const FILES = 40;

    private const ROWS = 65536;

    public function __construct(private string $directory, private int $thread, private int $request)
    {
    }

    public function parseSchemas(): void
    {
        $evicted = Layout::parse('struct Common { uint32_t id; uint16_t tag; };');
        for ($gap = 1; $gap <= self::SCHEMAS; $gap++) {
            $source = "struct __attribute__((packed)) Row { char gap[$gap]; uint32_t id; };";
            $bytes = str_repeat("\0", $gap) . pack('V', $gap + $this->thread);
            self::expect($gap + 4, Layout::parse($source)->size, 'size of a new layout');
            self::expect($gap + $this->thread, Layout::parse($source)->view($bytes)->id, 'field of a cached layout');
        }
        $row = ['id' => $this->thread, 'tag' => $this->request];
        self::expect($row, unserialize(serialize($evicted->new($row)))->toArray(), 'struct of an evicted layout');
    }

    public function unpackFormats(): void
    {
        ob_start();
        (new ReflectionExtension('packed'))->info();
        self::expect(1, preg_match('/Accelerator.{1,30}enabled/', ob_get_clean()), 'accelerator enabled');

        for ($i = 0; $i < self::FORMATS; $i++) {
            $format = "Vid$i/ntag";
            // A format takes the place of another only once it has come many times.
            for ($tag = 0; $tag < 20; $tag++) {
                $bytes = pack('Vn', $this->thread, $tag);
                self::expect(["id$i" => $this->thread, 'tag' => $tag], unpack($format, $bytes), 'variable format');
                self::expect($tag, unpack('Vid/ntag', $bytes)['tag'], 'constant format');
            }
        }
    }

    public function mapFiles(): void
    {
        $buffers = [];
        for ($i = 0; $i < self::FILES; $i++) {
            $path = "$this->directory/small-$this->thread-$i";
            if ($this->request === 0) {
                file_put_contents($path, $path);
            }
            $buffers[$path] = Buffer::map($path);
            self::expect($path, Buffer::map($path)->toBytes(), 'cached mapping');
        }
        foreach ($buffers as $path => $buffer) {
            self::expect($path, $buffer->toBytes(), 'mapping held past its eviction');
        }
    }

    /** All threads replace and read one file. Each version is one number throughout. */
    public function reloadCommonTable(): void
    {
        $path = "$this->directory/table";
        for ($round = 1; $round <= 3; $round++) {
            $this->save($path, $this->thread * 1000 + $this->request * 10 + $round);
            $buffer = Buffer::map($path);
            $table = Int32Array::view($buffer);
            $version = $table[0];
            $this->save($path, -1);
            self::expect(true, $buffer->isStale(), 'replaced file is stale');
            self::expect($version * self::ROWS, $table->sum(), 'sum of the old table');
            $reloaded = Int32Array::view(Buffer::map($path));
            $copy = clone $reloaded;
            $copy->sort();
            self::expect($reloaded[0], $copy[0], 'least of the new table');
            self::expect($reloaded[0], $reloaded->max(), 'greatest of the new table');
        }
    }

    public function readTruncatedMapping(): void
    {
        $path = "$this->directory/truncated-$this->thread";
        $reads = [
            'element' => static fn ($buffer) => Int32Array::view($buffer)[self::ROWS - 1],
            'field' => static fn ($buffer) => Layout::parse('struct Id { int id; };')->view($buffer)->id,
            'sum' => static fn ($buffer) => Int32Array::view($buffer)->sum(),
            'Reader' => static fn ($buffer) => (new Reader($buffer))->uint32(),
        ];
        foreach ($reads as $name => $read) {
            $this->save($path, 7);
            $buffer = Buffer::map($path);
            self::expect(7, $buffer->int32(0), 'file mapped again after a truncation');
            file_put_contents($path, '');
            try {
                $outcome = $read($buffer);
            } catch (IoException $exception) {
                $outcome = str_contains($exception->getMessage(), $path) ? 'thrown' : $exception->getMessage();
            }
            self::expect('thrown', $outcome, "$name of a truncated file");
        }
    }

    private function save(string $path, int $value): void
    {
        $table = new Int32Array(self::ROWS);
        $table->fill($value);
        $table->buffer()->save($path);
    }

    private static function expect(mixed $expected, mixed $actual, string $what): void
    {
        if ($actual !== $expected) {
            throw new RuntimeException("$what: expected " . json_encode($expected) . ', got ' . json_encode($actual));
        }
    }
}
