<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Schema;
use Packed\Target;
use Packed\Tests\Declarations\Oracle\Clang;
use Packed\Tests\Declarations\Oracle\Comparison;
use PHPUnit\Framework\TestCase;

/**
 * MinGW's windows.h, against what Clang makes of it by MSVC's rules.
 *
 * @group oracles
 */
final class WindowsHeaderTest extends TestCase
{
    private const INCLUDE_DIRECTORY = '/usr/share/mingw-w64/include';

    public static function targets(): iterable
    {
        yield 'Windows64' => [Target::Windows64, 'x86_64-w64-mingw32'];
        yield 'Windows32' => [Target::Windows32, 'i686-w64-mingw32'];
    }

    /** @dataProvider targets */
    public function testNearlyAllRecordsAreAcceptedAndEachIsRight(Target $target, string $triple): void
    {
        $source = Clang::preprocess($triple, self::INCLUDE_DIRECTORY, '#include <windows.h>');
        $schema = Schema::parse($source, target: $target);
        $declarations = self::withoutInlineBodies($source);
        [$layouts, $refusals] = [[], []];
        foreach (self::recordNames($schema, $declarations) as $name) {
            try {
                $layouts[$name] = $schema->layout($name);
            } catch (DeclarationException $refusal) {
                $refusals[] = "$name: " . strtok($refusal->getMessage(), "\n");
            }
        }

        self::assertSame(14, $schema->layout('BITMAPFILEHEADER')->size);
        self::assertGreaterThan(2000, count($layouts));
        self::assertLessThan(0.05 * (count($layouts) + count($refusals)), count($refusals), implode("\n", $refusals));
        self::assertSame([], Comparison::differences(new Clang($target), $declarations, $layouts));
    }

    /** Some inline functions define what Clang has built in when it follows MSVC. */
    private static function withoutInlineBodies(string $source): string
    {
        return preg_replace('/\b__inline(?:__)?\b[^;{}]*+\K(\{(?:[^{}]++|(?1))*+\})/', ';', $source);
    }

    /** The tags come from the text, so that a definition which the parser loses fails the test. */
    private static function recordNames(Schema $schema, string $source): array
    {
        $attribute = '__attribute__\s*(\((?:[^()]++|(?2))*\))';
        preg_match_all("/\\b(struct|union)\\s+(?:$attribute\\s*)*(\\w+)\\s*\\{/", $source, $tags);
        $typedefs = preg_grep('/ /', array_diff($schema->names(), $tags[3]), PREG_GREP_INVERT);
        return [...array_map(fn (string $keyword, string $tag) => "$keyword $tag", $tags[1], $tags[3]), ...$typedefs];
    }
}
