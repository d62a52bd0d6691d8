<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DecodeException;
use Packed\Layout;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

final class DescriptorTest extends TestCase
{
    use AssertsFaults;

    private const SOURCE = 'typedef struct { int16_t x, y; } Point;
        struct Path { uint32_be id; Point ends[2]; Point via; cstring name[2][3]; union { bool b; char c[2]; } u; };';

    /** Stored data holds text like this, so it must stay readable. */
    private const DESCRIPTOR = <<<'TEXT'
        #0 struct Point size=4 align=2
         x int16 at=0
         y int16 at=2
        #1 union - size=2 align=1
         b bool at=0
         c char[2] at=0
        #2 struct Path size=24 align=4
         id uint32_be at=0
         ends #0[2] at=4
         via #0 at=12
         name cstring[2][3] at=16
         u #1 at=22
        end
        TEXT;

    private const OPEN_SOURCE = 'struct __attribute__((scalar_storage_order("big-endian"))) Packet {
        uint8_t kind : 3, n : 5; float scale; int16_t items[][2] __counted_by(n); };';

    private const OPEN_DESCRIPTOR = <<<'TEXT'
        #0 struct Packet size=8 align=4
         kind uint8 at=0 bit=0 width=3 order=be
         n uint8 at=0 bit=3 width=5 order=be
         scale float32_be at=4
         items int16_be[][2] at=8 count=n
        end
        TEXT;

    public static function descriptors(): iterable
    {
        yield 'nested records' => [self::DESCRIPTOR, self::SOURCE];
        yield 'bit-fields and a counted member' => [self::OPEN_DESCRIPTOR, self::OPEN_SOURCE];
    }

    /** @dataProvider descriptors */
    public function testTextIsStable(string $descriptor, string $source): void
    {
        $layout = Layout::parse($source);
        self::assertSame(['version' => 1, 'layout' => $descriptor], $layout->__serialize());
        self::assertSame(serialize($layout), serialize(self::restore($descriptor)));
    }

    public static function damages(): iterable
    {
        yield 'member past the end' => ['at=22', 'at=23', 'ends at byte 25 of a record of 24 bytes'];
        yield 'array past the end' => ['#0[2]', '#0[6]', 'ends at byte 28'];
        yield 'offset that would wrap' => ['at=22', 'at=18446744073709551615', 'limit'];
        yield 'size that would wrap' => ['#0[2]', '#0[4294967296][4294967296]', 'limit'];
        yield 'negative offset' => ['at=22', 'at=-1', 'Expected a number'];
        yield 'no alignment' => ['align=4', 'align=0', 'power of two'];
        yield 'odd alignment' => ['align=4', 'align=3', 'power of two'];
        yield 'size out of step' => ['size=24', 'size=26', 'not a multiple'];
        yield 'cycle' => ['via #0', 'via #2', '#2 is not defined'];
        yield 'wrong record number' => ['#1 union', '#5 union', 'Expected record #1'];
        yield 'duplicate name' => [' y ', ' x ', "Duplicate member 'x'"];
        yield 'numeric name' => [' y ', ' 1 ', 'not a C identifier'];
        yield 'NUL in a name' => [' y ', " x\0y ", 'not a C identifier'];
        yield 'empty quoted name' => [' y ', ' "" ', 'Expected a name'];
        yield 'unclosed quote' => [' y ', ' "y ', 'closing quote'];
        yield 'quoted NUL' => [' y ', ' "y\x00" ', 'holds a NUL'];
        yield 'quoted duplicate' => [' y ', ' "\x78" ', "Duplicate member 'x'"];
        yield 'cut escape' => [' y ', ' "y\x4" ', 'two hex digits'];
        yield 'unknown escape' => [' y ', ' "\n123" ', 'two hex digits'];
        yield 'unescaped byte' => [' y ', ' "π" ', 'printable ASCII'];
        yield 'long quoted name' => [' y ', ' "' . str_repeat('\xcf\x80', 128) . '" ', '256 bytes'];
        foreach (['\x80', '\xcf', '\xcf\x41', '\xc0\xaf', '\xed\xa0\x80', '\xf4\x90\x80\x80', '\xff'] as $bytes) {
            yield "$bytes in a name" => [' y ', " \"$bytes\" ", 'not valid UTF-8'];
        }
        yield 'quoted record name' => ['Path', '"Path"', 'not a C identifier'];
        yield 'escape in a record name' => ['Path', "\e]0", 'not a C identifier'];
        yield 'long name' => ['Path', str_repeat('P', 256), 'limit of 255'];
        yield 'unknown type' => ['uint32_be', 'uint33', 'Expected a type'];
        yield 'string without a size' => ['char[2]', 'char', 'Expected a type'];
        yield 'unknown word' => ['at=22', 'at=22 colour=3', 'the end of the line'];
        yield 'deep array' => ['bool', 'bool' . str_repeat('[1]', 1000), '64 levels'];
        yield 'endless empty elements' => ['char[2]', 'char[9999999][0]', '1048576 members'];
        yield 'count of a fixed member' => ['at=22', 'at=22 count=x', 'Only a flexible array'];
        yield 'trailing text' => ["\nend", "\nend\n", "nothing after 'end'"];
    }

    /** @dataProvider damages */
    public function testDamageIsNamed(string $search, string $replacement, string $reason): void
    {
        $damaged = str_replace($search, $replacement, self::DESCRIPTOR);
        self::assertThrows(DecodeException::class, fn () => self::restore($damaged), $reason);
    }

    public static function openDamages(): iterable
    {
        $range = 'a bit from 0 to 7 and a width from 1 to 64';
        yield 'bit past its byte' => ['bit=3', 'bit=8', $range];
        yield 'bit that would wrap' => ['bit=3', 'bit=259', $range];
        yield 'negative bit' => ['bit=3', 'bit=-1', 'Expected a number'];
        yield 'bit without a width' => [' width=5', '', "Expected ' width='"];
        yield 'width without a bit' => [' bit=3', '', 'the end of the line'];
        yield 'no width' => ['width=5', 'width=0', $range];
        yield 'width that would wrap' => ['width=5', 'width=261', $range];
        yield 'wider than the type' => ['width=5', 'width=9', 'does not fit its type'];
        yield 'bits past the end' => ['at=0 bit=3 width=5', 'at=7 bit=4 width=5', 'ends at byte 9'];
        yield 'bits of a float' => ['at=4', 'at=4 bit=0 width=1', 'does not fit its type'];
        yield 'bits of an array' => ['at=8', 'at=4 bit=0 width=1', 'does not fit its type'];
        yield 'wide bool' => ['kind uint8', 'kind bool', 'does not fit its type'];
        yield 'unknown order' => ['order=be', 'order=pdp', 'the end of the line'];
        yield 'order without bits' => ['at=4', 'at=4 order=be', 'the end of the line'];
        yield 'no counter' => ['count=n', 'count=', 'Expected a name'];
        yield 'unknown counter' => ['count=n', 'count=kinds', "not a member; did you mean 'kind'?"];
        yield 'escape in a counter' => ['count=n', "count=\e]0", 'not a C identifier'];
        yield 'escape in a quoted counter' => ['count=n', 'count="\x1b]0"', "counted by '?]0'"];
        yield 'float as counter' => ['count=n', 'count=scale', 'not an integer member'];
        yield 'its own counter' => ['count=n', 'count=items', 'not an integer member'];
        yield 'counted number' => ['at=4', 'at=4 count=n', 'Only a flexible array'];
        yield 'counted fixed array' => ['[][2]', '[0][2]', 'Only a flexible array'];
        yield 'flexible inner rank' => ['[][2]', '[2][]', 'Expected a number'];
        yield 'two flexible ranks' => ['[][2]', '[][]', 'Expected a number'];
        yield 'empty flexible elements' => ['[][2]', '[][0]', 'at least one byte'];
        yield 'flexible past the end' => ['at=8', 'at=9', 'ends at byte 9'];
    }

    /** @dataProvider openDamages */
    public function testDamageToBitsAndCountsIsNamed(string $search, string $replacement, string $reason): void
    {
        $damaged = str_replace($search, $replacement, self::OPEN_DESCRIPTOR);
        self::assertThrows(DecodeException::class, fn () => self::restore($damaged), $reason);
    }

    public function testSharedRecordsCannotExpandWithoutBound(): void
    {
        $text = "#0 union - size=0 align=1\n";
        for ($i = 0; $i < 40; $i++) {
            $text .= '#' . ($i + 1) . " union - size=0 align=1\n a #$i at=0\n b #$i at=0\n";
        }
        self::assertThrows(DecodeException::class, fn () => self::restore("{$text}end"), '1048576 members');
    }

    /** @dataProvider descriptors */
    public function testEveryTruncationIsRefused(string $descriptor): void
    {
        for ($length = 0; $length < strlen($descriptor); $length++) {
            self::assertThrows(DecodeException::class, fn () => self::restore(substr($descriptor, 0, $length)));
        }
    }

    /** @dataProvider descriptors */
    public function testAChangedByteIsRefusedOrLeavesAUsableLayout(string $descriptor): void
    {
        for ($position = 0; $position < strlen($descriptor); $position++) {
            foreach (str_split("09 #[\n\0\xff") as $byte) {
                try {
                    $layout = self::restore(substr_replace($descriptor, $byte, $position, 1));
                } catch (DecodeException $fault) {
                    self::assertMatchesRegularExpression('/^[ -~\n]+$/', $fault->getMessage());
                    continue;
                }
                self::assertSameSize($layout->fields(), $layout->decode(str_repeat("\0", $layout->size + 64)));
            }
        }
    }

    private static function restore(string $descriptor): Layout
    {
        $state = serialize(['version' => 1, 'layout' => $descriptor]);
        return unserialize(sprintf('O:%d:"%s"%s', strlen(Layout::class), Layout::class, substr($state, 1)));
    }
}
