<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\{Buffer, IoException, Uint8Array};
use Packed\Tests\Support\AssertsFaults;

final class MapTest extends FileTestCase
{
    use AssertsFaults;

    public function testAMappingIsReadOnlyUnlessAsked(): void
    {
        $path = $this->file('table', 'abcd');
        $reading = Buffer::map($path);
        self::assertThrows(\Error::class, fn () => $reading->setUint8(0, 1), 'writable: true');
        self::assertThrows(\Error::class, fn () => Uint8Array::view($reading)[0] = 1, 'read-only');
        $writing = Buffer::map($path, writable: true);
        $writing->setBytes(1, 'XY');
        $writing->window(1, 2)->flush();
        self::assertSame(['aXYd', 'aXYd'], [file_get_contents($path), $reading->toBytes()]);
    }

    public function testAnEmptyFile(): void
    {
        foreach ([false, true] as $writable) {
            $empty = Buffer::map($this->file('empty', ''), $writable);
            $empty->flush();
            self::assertSame([0, '', false], [count($empty), $empty->toBytes(), $empty->isStale()]);
        }
    }

    public function testASparseFileOverFourGibibytes(): void
    {
        $far = 5 << 30;
        $file = fopen($path = "$this->folder/large", 'w');
        fseek($file, $far);
        fwrite($file, 'end');
        Buffer::map($path, true)->setUint8($far + 1, ord('N'));
        $bytes = Uint8Array::view(Buffer::map($path));
        self::assertSame([$far + 3, 0, ord('e')], [count($bytes), $bytes[1 << 30], $bytes[$far]]);
        self::assertSame('eNd', file_get_contents($path, offset: $far));
    }

    public function testOnlyALocalRegularFileIsMappedOrReplaced(): void
    {
        posix_mkfifo("$this->folder/pipe", 0600);
        $path = $this->file('table', 'abcd');
        $refusals = [
            [$this->folder, IoException::class, 'directory'],
            ["$this->folder/pipe", IoException::class, 'it is a pipe'],
            ["$this->folder/no/file", IoException::class, 'No such file'],
            ["file://$path", IoException::class, 'URL'],
            ['php://memory', IoException::class, 'URL'],
            ['data:,abc', IoException::class, 'URL'],
            [$path . str_repeat('x', 5000), IoException::class, 'too long'],
            ["$path\0.txt", \ValueError::class, 'null bytes'],
            ['', \ValueError::class, 'empty'],
        ];
        foreach ($refusals as [$bad, $class, $cause]) {
            self::assertThrows($class, fn () => Buffer::map($bad), $cause);
            self::assertThrows($class, fn () => Buffer::map($bad, true), $cause);
            self::assertThrows($class, fn () => Buffer::wrap('new')->save($bad), $cause);
        }
        self::assertSame([['pipe', 'table'], 'abcd'], [$this->names(), file_get_contents($path)]);
    }

    public function testOpenBasedirHoldsForCachedFilesAndLinks(): void
    {
        $outside = $this->file('outside', 'old');
        $this->file('inside', 'allowed');
        symlink($outside, "$this->folder/link");
        $output = $this->outputOf(<<<'PHP'
            Buffer::map('outside');
            Buffer::map('link');
            ini_set('open_basedir', "$argv[1]/inside");
            echo Buffer::map('inside')->toBytes();
            foreach (['outside', 'link', 'missing'] as $path) {
                foreach ([Buffer::map(...), Buffer::wrap('new')->save(...)] as $use) {
                    try {
                        $use($path);
                    } catch (Packed\IoException $refusal) {
                        echo strrchr($refusal->getMessage(), ':');
                    }
                }
            }
            PHP);
        self::assertSame('allowed' . str_repeat(': it is outside open_basedir', 6), $output);
        self::assertStringEqualsFile($outside, 'old');
    }
}
