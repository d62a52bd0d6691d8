<?php

declare(strict_types=1);

namespace Packed\Tests\Releases;

use Packed\DecodeException;
use Packed\HashIndex;
use Packed\IntMap;
use Packed\Layout;
use PHPUnit\Framework\TestCase;

/** Damaged stored data is refused, by PHP or by the class, or else gives an object that works. */
final class DamagedDataTest extends TestCase
{
    public static function files(): iterable
    {
        foreach (glob(__DIR__ . '/version-*/*.bin') as $path) {
            yield basename(dirname($path)) . '/' . basename($path) => [$path];
        }
    }

    /** @dataProvider files */
    public function testEveryTruncationIsRefused(string $path): void
    {
        $text = file_get_contents($path);
        for ($length = 0; $length < strlen($text); $length++) {
            self::assertNull(self::open(substr($text, 0, $length)), "$length bytes");
        }
    }

    /** @dataProvider files */
    public function testAChangedByteIsRefusedOrHarmless(string $path): void
    {
        $text = file_get_contents($path);
        $refused = 0;
        for ($at = 0; $at < strlen($text); $at++) {
            $flips = array_map(fn (int $bit) => $text[$at] ^ chr(1 << $bit), range(0, 7));
            foreach ([...$flips, "\0", "\xff", '0', '9', '-', ' '] as $byte) {
                $refused += self::assertRefusedOrSound(substr_replace($text, $byte, $at, 1));
            }
        }
        self::assertGreaterThan(strlen($text), $refused);
    }

    /**
     * PHP's own parser stops a cut text, so here each entry is cut within a valid one.
     *
     * @dataProvider files
     */
    public function testAShortenedEntryIsRefusedOrHarmless(string $path): void
    {
        $original = self::open(file_get_contents($path));
        $data = $original->__serialize();
        $head = sprintf('O:%d:"%s"', strlen($original::class), $original::class);
        self::assertNotNull(self::open($head . substr(serialize($data), 1)));
        foreach (array_filter($data, is_string(...)) as $key => $entry) {
            for ($length = 0; $length < strlen($entry); $length++) {
                $shortened = [$key => substr($entry, 0, $length)] + $data;
                self::assertRefusedOrSound($head . substr(serialize($shortened), 1));
            }
        }
    }

    /** Returns 1 if the text is refused, else 0. */
    private static function assertRefusedOrSound(string $text): int
    {
        $object = self::open($text);
        if ($object === null) {
            return 1;
        }
        try {
            $stored = serialize($object);
            self::assertIsArray(match ($object::class) {
                Layout::class => $object->fields(),
                HashIndex::class => [$object->find('A-1')],
                IntMap::class => $object->toArray(),
                default => $object->jsonSerialize(),
            });
            self::assertSame($stored, serialize(clone unserialize($stored)), $text);
        } catch (DecodeException $fault) {
            // A count is checked against its bytes when the flexible member is used.
            self::assertMatchesRegularExpression('/counts .* elements|partial element/', $fault->getMessage());
        }
        return 0;
    }

    private static function open(string $text): ?object
    {
        // PHP reports a malformed text with a notice or a warning.
        set_error_handler(static fn () => true);
        try {
            $value = unserialize($text);
        } catch (DecodeException) {
            return null;
        } finally {
            restore_error_handler();
        }
        return is_object($value) && !$value instanceof \__PHP_Incomplete_Class ? $value : null;
    }
}
