<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Packed\{DecodeException, HashIndex, Int32Array, IoException, Layout, Npy, Npz, StringArray};
use Packed\Tests\Support\{AssertsFaults, Dice, Php};

final class DamagedArchiveTest extends NpyTestCase
{
    use AssertsFaults;

    /** A new file each time, since a mapping is cached by its file. */
    private static function open(string $bytes, mixed ...$options): array
    {
        file_put_contents($path = self::path('damaged'), $bytes);
        try {
            return Npz::open($path, ...$options);
        } finally {
            unlink($path);
        }
    }

    private static function saved(array $arrays): string
    {
        Npz::save(self::path('sound'), $arrays);
        return file_get_contents(self::path('sound'));
    }

    private static function small(): string
    {
        $keys = StringArray::from(['a', 'bc']);
        $rows = Layout::parse('struct R { cstring t[2]; };')->viewArray('xy');
        return self::saved(['k' => $keys, 'i' => HashIndex::build($keys), 'r' => $rows, 'n' => Int32Array::from([5])]);
    }

    public function testNoChangedOrMissingByteOfASmallArchiveIsMisread(): void
    {
        NumPy::evaluate(['x' => 'np.savez_compressed(open(' . self::quotedPath('zipped') . ", 'wb'), a=sample('i4'))"]);
        $dice = Dice::named(__METHOD__);
        foreach ([self::small(), file_get_contents(self::path('zipped'))] as $sound) {
            $expected = serialize(self::open($sound));
            for ($at = $refused = 0; $at < strlen($sound); $at++) {
                self::assertThrows(DecodeException::class, fn () => self::open(substr($sound, 0, $at)));
                try {
                    $opened = self::open(substr_replace($sound, $sound[$at] ^ chr($dice->between(1, 255)), $at, 1));
                    self::assertSame($expected, serialize($opened), "byte $at");
                } catch (DecodeException) {
                    $refused++;
                }
            }
            self::assertGreaterThan(strlen($sound) / 2, $refused);
        }
    }

    /** The archive with another manifest, and the right checksums. */
    private static function withManifests(array $manifests): array
    {
        $rewrite = fn (string $manifest) => "(lambda old, out: [[new.writestr(name, " . json_encode($manifest)
            . " if name == 'packed.json' else old.read(name)) for name in old.namelist()] + [new.close()]"
            . " for new in [__import__('zipfile').ZipFile(out, 'w')]] and out.getvalue().hex())"
            . "(__import__('zipfile').ZipFile(" . self::quotedPath('sound') . "), __import__('io').BytesIO())";
        return array_map(hex2bin(...), NumPy::evaluate(array_map($rewrite, $manifests)));
    }

    public function testAManifestIsUntrusted(): void
    {
        preg_match('/\{"version".*\]\}/s', self::small(), $found);
        $manifests = ['not JSON' => '{', 'later' => '{"version":2}', 'sound' => $found[0]];
        preg_match_all('/"[^"]*"|\d+/', $found[0], $tokens, PREG_OFFSET_CAPTURE);
        foreach ($tokens[0] as [$token, $at]) {
            foreach (['-1', '"i"', '"r"', '"strings"', '{"kind":"index"}', (string) PHP_INT_MAX] as $other) {
                $manifests["$other at $at"] = substr_replace($found[0], $other, $at, strlen($token));
            }
        }
        $archives = self::withManifests($manifests);
        self::assertSame(1, self::open($archives['sound'])['i']->find('bc'));
        self::assertThrows(DecodeException::class, fn () => self::open($archives['later']), 'format version 2');
        foreach (array_diff_key($archives, ['sound' => true]) as $name => $archive) {
            try {
                self::assertSame(1, self::open($archive)['i']->find('bc'), $name);
            } catch (DecodeException $thrown) {
                self::assertStringStartsWith('Cannot open', $thrown->getMessage());
            }
        }
    }

    public function testASmallFileWithAHugeManifestIsRefused(): void
    {
        $manifests = [
            'lists' => "'[' + '[0],' * 300000 + '0]'",
            'numbers' => "'[' + '0,' * 2000000 + '0]'",
            'text' => "'[\"' + 'a' * 14000000 + '\"]'",
        ];
        foreach ($manifests as $name => $manifest) {
            $path = self::quotedPath($name);
            NumPy::evaluate(['x' => "(lambda z: [z.writestr('packed.json', $manifest), z.close()])"
                . "(__import__('zipfile').ZipFile($path, 'w', 8))"]);
            $result = Php::runCounted("try { Packed\\Npz::open($path); }" . '
                catch (Packed\DecodeException $thrown) { echo $thrown->getMessage(); }', ['memory_limit' => '32M']);
            self::assertStringEndsWith('decoding it could pass memory_limit', $result->stdout, $result->stderr);
        }
    }

    public function testDamagedSlotsAndOffsetsThrowAtTheAccess(): void
    {
        $keys = StringArray::from(array_map(fn (int $i) => "key $i", range(0, 4999)));
        $sound = self::saved(['i' => HashIndex::build($keys), 'k' => $keys]);
        $data = fn (string $member) => strpos($sound, "\n", strpos($sound, "\x93NUMPY", strpos($sound, $member))) + 1;

        $open = fn (string $bytes) => self::open($bytes, verify: false);
        $full = $open(substr_replace($sound, str_repeat("\xff", 4 * 8751), $data('i.slots'), 4 * 8751));
        self::assertThrows(DecodeException::class, fn () => $full['i']->find('key 7'), 'HashIndex is damaged');

        $astray = $open(substr_replace($sound, "\xff\xff\xff\x7f", $data('k.offsets') + 4 * 8, 4));
        self::assertSame(9, $astray['i']->find('key 9'));
        self::assertThrows(DecodeException::class, fn () => $astray['i']->find('key 7'), 'HashIndex is damaged');
        self::assertThrows(DecodeException::class, fn () => $astray['k'][7], 'string 7');
    }

    public function testAChangedByteOfALargeMemberIsNoticed(): void
    {
        $sound = self::saved(['small' => Int32Array::from([5]), 'large' => new Int32Array(50000)]);
        $changed = substr_replace($sound, "\1", 100000, 1);
        self::assertThrows(DecodeException::class, fn () => self::open($changed), '"large"', 'checksum');
        self::assertSame([5], self::open($changed, ['small'])['small']->toArray());
        self::assertGreaterThan(0, self::open($changed, verify: false)['large']->sum());
    }

    public function testEachVersionOfAFileIsChecked(): void
    {
        Npz::save($path = self::path('rewritten'), ['small' => new Int32Array(1), 'large' => new Int32Array(50000)]);
        $file = fopen($path, 'r+');
        for ($round = 0; $round < 50; $round++) {
            self::assertCount(2, Npz::open($path));
            fseek($file, 100000);
            fwrite($file, "\1");
            // Neither of these may count as a check of the large member.
            Npz::open($path, verify: false);
            Npz::open($path, ['small']);
            self::assertThrows(DecodeException::class, fn () => Npz::open($path), 'checksum');
            fseek($file, 100000);
            fwrite($file, "\0");
        }
    }

    public function testAFileThatShrinksThrows(): void
    {
        $keys = StringArray::from(array_map(strval(...), range(0, 49999)));
        Npz::save($path = self::path('shrinking'), ['k' => $keys, 'i' => HashIndex::build($keys)]);
        $uses = [
            fn ($table) => $table['i']->find('9'),
            fn ($table) => $table['k'][40000],
            fn ($table) => $table['k']->argsort(),
        ];
        foreach ($uses as $use) {
            Npz::save($path, ['k' => $keys, 'i' => HashIndex::build($keys)]);
            $table = Npz::open($path);
            file_put_contents($path, '');
            self::assertThrows(IoException::class, fn () => $use($table), 'cut short');
        }
    }

    public function testOtherFilesAreNamed(): void
    {
        Npy::save($path = self::path('single'), new Int32Array(1));
        self::assertThrows(DecodeException::class, fn () => Npz::open($path), $path, 'Npy::open()');
        self::assertThrows(DecodeException::class, fn () => self::open("sku,name\n"), 'no ZIP archive');
        NumPy::evaluate(['x' => 'np.savez(open(' . self::quotedPath('objects') . ", 'wb'), bad=np.array([{}]))"]);
        self::assertThrows(
            DecodeException::class,
            fn () => Npz::open(self::path('objects')),
            '"bad" in',
            'object array',
        );
    }
}
