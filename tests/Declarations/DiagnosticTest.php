<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Layout;
use PHPUnit\Framework\TestCase;

final class DiagnosticTest extends TestCase
{
    public static function lineEnds(): iterable
    {
        return ['LF' => ["\n"], 'CRLF' => ["\r\n"], 'CR' => ["\r"]];
    }

    /** @dataProvider lineEnds */
    public function testPlaceAndCaret(string $end): void
    {
        $fault = self::faultOf("struct S {{$end}\tint a;$end\t/* é */ int b 1;$end};");

        self::assertSame([3, 16], [$fault->sourceLine, $fault->sourceColumn]);
        self::assertSame(
            "Expected ';', found '1' (line 3, column 16)\n     /* é */ int b 1;\n                   ^",
            $fault->getMessage(),
        );
    }

    public function testTheEndIsRightAfterTheLastToken(): void
    {
        $fault = self::faultOf("struct S { int a; }\n\n");
        self::assertSame([1, 20], [$fault->sourceLine, $fault->sourceColumn]);
    }

    public function testUnsafeBytesAreReplaced(): void
    {
        $message = self::faultOf("/* \e[2J \xff \xc0\x80 \xed\xa0\x80 \u{9b} \u{202e} */ \0 \xe2\x82")->getMessage();

        self::assertStringStartsWith('Unexpected byte 0x00', $message);
        self::assertStringContainsString('/* ?[2J ? ?? ??? ? ? */ ? ??', $message);
    }

    public function testLongLinesAreClippedAroundTheCaret(): void
    {
        $comment = '/*' . str_repeat("\u{1d11e}", 5000) . '*/';
        $fault = self::faultOf("$comment@$comment");
        [, $excerpt, $caret] = explode("\n", $fault->getMessage());

        self::assertSame(5005, $fault->sourceColumn);
        self::assertMatchesRegularExpression('/^ {4}\.{3}.{1,100}\.{3}$/u', $excerpt);
        self::assertMatchesRegularExpression('/^.{' . strpos($caret, '^') . '}@/u', $excerpt);
    }

    private static function faultOf(string $source): DeclarationException
    {
        try {
            Layout::parse($source);
        } catch (DeclarationException $fault) {
            return $fault;
        }
        self::fail('The source was accepted');
    }
}
