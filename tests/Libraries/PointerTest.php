<?php

declare(strict_types=1);

namespace Packed\Tests\Libraries;

use Packed\{Buffer, HashIndex, Int32Array, Library};
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** @group arm64 */
final class PointerTest extends TestCase
{
    use AssertsFaults;

    private Library $c;

    protected function setUp(): void
    {
        $compiled = new CompiledLibrary(<<<'C'
            char *skip(char *text, int count) { return text + count; }
            void skip_into(char *text, int count, char **end) { *end = text + count; }
            int **indirect(void) { static int value = 42, *pointer = &value; return &pointer; }
            int follow(int **pointer) { return **pointer; }
            int first(int *values) { return values[0]; }
            void set_first(int *values, int value) { values[0] = value; }
            C);
        $this->c = Library::open($compiled->path, $compiled->source);
    }

    public function testAStringEndsWithTheViewThatItPointsInto(): void
    {
        $text = Buffer::fromBytes("a\0cdefgh")->window(0, 5);
        foreach (['a', '', 'cde', 'de', 'e', ''] as $count => $expected) {
            $this->c->skip_into($text, $count, $end);
            self::assertSame([$expected, $expected], [$this->c->skip($text, $count), $end]);
        }
    }

    public function testAnIndexNoticesKeysThatCHasChanged(): void
    {
        $index = HashIndex::build($keys = Int32Array::from([10, 20]));
        self::assertSame(0, $index->find($this->c->first($keys)));
        $this->c->set_first($keys, 40);
        self::assertThrows(\Error::class, fn () => $index->find(40), 'keys were changed');
    }

    public function testAHandleOfAPointerGoesBackFromAVariable(): void
    {
        $handle = $original = $this->c->indirect();
        self::assertSame(42, $this->c->follow($handle));
        self::assertSame($original, $handle);
    }

    public function testAnOutParameterDoesNotReplaceAView(): void
    {
        $text = Buffer::fromBytes('abc');
        self::assertThrows(\TypeError::class, fn () => $this->c->skip_into(null, 0, $text), '$end', 'Buffer');
    }

    public function testBytesMustHoldOneNumber(): void
    {
        self::assertThrows(\ValueError::class, fn () => $this->c->first(Buffer::fromBytes('abc')), '4 bytes, 3 given');
    }
}
