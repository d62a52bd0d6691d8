<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

final class TarTest extends ExampleTestCase
{
    public static function archives(): iterable
    {
        $large = '--owner=:3000000 --group=:4000000';
        yield 'v7' => ['--format=v7 short/file short/link short/sticky'];
        yield 'ustar, with a prefix' => ['--format=ustar short split -C / dev/null'];
        yield 'GNU' => ['--format=gnu --sparse long short split'];
        yield 'GNU, with base-256 numbers' => ["--format=gnu $large --mtime=@-86400 short"];
        yield 'pax' => ['--format=pax --sparse long short split'];
        yield 'pax, with large numbers' => ["--format=pax $large --mtime=@9999999999 short"];
        yield 'pax, with a global header' => ['--format=pax --pax-option=uname=everyone short'];
    }

    /** @dataProvider archives */
    public function testItAgreesWithTar(string $arguments): void
    {
        $this->makeFiles();
        $expected = $this->shell("tar -cf a.tar $arguments && tar -tv --utc -f a.tar");
        $result = self::example('tar', "$this->folder/a.tar");

        $this->assertGreaterThan(2, substr_count($expected, "\n"));
        $this->assertSame(
            [preg_replace('/ +/', ' ', $expected), '', 0],
            [preg_replace('/ +/', ' ', $result->stdout), $result->stderr, $result->exitCode],
        );
    }

    public function testABadArchiveIsExplained(): void
    {
        $this->file('file', str_repeat('x', 600));
        $gnu = $this->shell('tar --format=gnu -cf - file');
        $pax = $this->shell('tar --format=pax -cf - file');

        $this->assertRefuses('tar', [
            '512 bytes are needed at offset 0, and 0 remain' => '',
            '600 bytes are needed at offset 512, and 88 remain' => substr($gnu, 0, 600),
            'no tar header at offset 0: the checksum is wrong' => substr_replace($gnu, 'F', 0, 1),
            'a pax header has a bad record at its byte 0' => substr_replace($pax, '00', 512, 2),
            'the archive ends after an extended header' => substr($pax, 0, 1024),
        ]);
    }

    private function makeFiles(): void
    {
        $long = str_repeat('n', 150);
        chmod($this->file('short/file', str_repeat('x', 513)), 04754);
        $this->file("short/gr\u{fc}n \e[2J\n\\", '');
        $this->file('split/' . str_repeat('d', 90) . '/' . str_repeat('f', 90), 'x');
        $this->file("long/$long", 'x');
        $this->shell('mkdir -m 1776 short/sticky && mkfifo short/pipe && ln short/file short/hard');
        $this->shell("ln -s file short/link && ln -s $long long/link");

        // More extents than one header can list.
        $sparse = fopen("$this->folder/long/sparse", 'w');
        for ($extent = 0; $extent < 30; $extent++) {
            fseek($sparse, $extent << 16);
            fwrite($sparse, 'x');
        }
        fclose($sparse);
    }
}
