<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\Buffer;
use Packed\Tests\Support\Server;

final class CacheTest extends FileTestCase
{
    public function testOnlyReadOnlyMappingsAreKeptAndShared(): void
    {
        Buffer::map($path = $this->file('table', 'one'), true);
        self::assertSame([], $this->mappings());
        Buffer::map($path);
        self::assertCount(1, $kept = $this->mappings());
        [$first, $second] = [Buffer::map($path), Buffer::map($path)];
        $first->close();
        self::assertSame([$kept, 'one'], [$this->mappings(), $second->toBytes()]);
    }

    public function testAReplacedFileIsNoticedAndLetGo(): void
    {
        $old = Buffer::map($path = $this->file('table', 'one'));
        self::assertFalse($old->isStale());
        Buffer::wrap('two')->save($path);
        self::assertSame([true, 'one', 'two'], [$old->isStale(), $old->toBytes(), Buffer::map($path)->toBytes()]);
        self::assertCount(2, $this->mappings());
        unset($old);
        self::assertCount(1, $this->mappings());
        unlink($path);
        Buffer::map($this->file('other', 'three'));
        self::assertSame([], preg_grep('/deleted/', $this->mappings()));
    }

    public function testAGrownFileAndASwitchedLinkAreNoticed(): void
    {
        symlink($this->file('one', 'one'), $link = "$this->folder/current");
        $old = Buffer::map($link);
        symlink($this->file('two', 'two'), "$link.new");
        rename("$link.new", $link);
        self::assertSame([true, 'two'], [$old->isStale(), Buffer::map($link)->toBytes()]);
        file_put_contents($link, '!', FILE_APPEND);
        self::assertSame('two!', Buffer::map($link)->toBytes());
    }

    public function testTheMostRecentThirtyTwoAreKept(): void
    {
        $held = Buffer::map($this->file('held', 'held'));
        $favourite = $this->file('favourite', 'x');
        for ($i = 0; $i < 50; $i++) {
            Buffer::map($favourite);
            Buffer::map($this->file("file$i", 'x'));
        }
        self::assertSame('held', $held->toBytes());
        $held->close();
        $kept = array_map(fn ($line) => basename(trim($line)), $this->mappings());
        self::assertEqualsCanonicalizing(['favourite', ...array_map(fn ($i) => "file$i", range(19, 49))], $kept);
    }

    public function testMappingsOutliveRequestsAndFatalErrors(): void
    {
        $table = $this->file('table', 'one');
        $script = $this->file('index.php', <<<'PHP'
            <?php
            echo count(preg_grep('~' . __DIR__ . '/table~', file('/proc/self/maps'))), ' ';
            $table = Packed\Buffer::map(__DIR__ . '/table');
            $writable = Packed\Buffer::map(__DIR__ . '/table', true);
            echo $table->toBytes();
            flush();
            str_repeat('x', $_GET['bytes']);
            PHP);
        $server = new Server($script, ['memory_limit' => '16M', 'display_errors' => 0, 'output_buffering' => 0]);
        $get = fn ($bytes = 1) => $server->get("bytes=$bytes");

        self::assertSame(['0 one', '1 one', '1 one'], [$get(), $get(1 << 30), $get()]);
        Buffer::wrap('two')->save($table);
        self::assertSame(['1 two', '1 two'], [$get(), $get()]);
    }
}
