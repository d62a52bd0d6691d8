<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Layout;
use Packed\Schema;
use Packed\Target;
use Packed\Tests\Declarations\Oracle\Clang;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** Integer and character constants, and sizes and offsets, on each target. */
final class LiteralTest extends TestCase
{
    use AssertsFaults;

    private const EXPRESSIONS = [
        '1L << 31', '1UL << 31 << 1', '1LL << 40', '-1L < 0u', '-1LL < 0ul', '0xffffffffL + 1', '-0x80000000L', '~0UL',
        '~0lu', '~0ull', '-2147483648L', '4294967295L + 1', '0x100000000L >> 1', '(long) 0x1ffffffff',
        '(unsigned long) -1', '-sizeof(int)', "'\\xff'", "'\\200' < 0", "'a' - 98", '(char) 200', '0', '0u', '017',
        '1i64 << 40', '0xffffffffffffffffui64 >> 1', '0x8000000000000000i64 >> 1', '1I64 - 2U', '0Ui64 - 1 > 0',
        '0ui32 - 1', '2147483647i32', '0xffffui16 - 0x10000', '127i8', '0xffui8 + 1', "'head'", "'ab' - 25187", "'abc'",
        'sizeof("LOGv1") - 1', 'sizeof ""', 'sizeof("a" "\\x41" "\\0011\\n\\"é")', 'sizeof("ab"[0])', '-sizeof("a")',
    ];
    private const RECORDS = 'typedef struct { char tag; long cells[3][2]; } Row;
        struct H { char kind; double mean; union { short half; struct { char a; int *b; }; }; Row rows[4], *next; };';
    private const MEMBERS = [
        'sizeof(((struct H *)0)->rows)', 'sizeof ((struct H *)0)->rows[1].cells[0]', 'sizeof(*((struct H *)0)->rows)',
        'sizeof(((struct H *)(0))->next->tag)', 'sizeof((*(Row *)0).cells) / sizeof(((Row *)0)->cells[0])',
        'sizeof(((struct H *)0)->b)', '__builtin_offsetof(struct H, mean)', '__builtin_offsetof(struct H, b)',
        '-__builtin_offsetof(struct H, rows[1 + 1].cells[2][1])', '(unsigned long long) &((Row *)0)->cells[1] + 1',
        '(unsigned long long) (&(((struct H *)0)->half))',
    ];
    private const SEPARATED = ["1'000'000", "0xffff'ffffL + 1", "0b1010'0101", "0'17", "1'0ull"];

    public static function targets(): iterable
    {
        foreach (Target::cases() as $target) {
            yield $target->name => [$target];
        }
    }

    /** @dataProvider targets */
    public function testValuesMatchClang(Target $target): void
    {
        $expressions = array_merge(self::EXPRESSIONS, self::MEMBERS, self::SEPARATED);
        $expressions = array_combine($expressions, $expressions);
        $ours = fn (string $text) => Schema::parse(self::RECORDS . "\n#define N ($text)", target: $target)
            ->constant('N');

        self::assertSame(
            (new Clang($target, ['-fms-extensions']))->evaluate(self::RECORDS, $expressions),
            array_map($ours, $expressions),
        );
    }

    /** @dataProvider targets */
    public function testConditionsHave64BitsOnEveryTarget(Target $target): void
    {
        $condition = '1L << 40 > 0 && 0xffffffffL + 1 > 0 && -0xffffffffL < 0 && 0ui64 - 1 > 0 && 0i64 - 1 < 0';
        $schema = Schema::parse("#if $condition\n#define N 1\n#else\n#define N 0\n#endif", target: $target);

        self::assertSame(1, $schema->constant('N'));
    }

    public static function faults(): iterable
    {
        yield ['1L << 32', "Shift by the type's width"];
        yield ['2147483647L + 1', 'overflow'];
        yield ["'heads'", 'one to four bytes'];
        yield ["'é'", 'Compilers disagree'];
        yield ["'a\\n'", 'Compilers disagree'];
        yield ['sizeof(L"a")', 'with a prefix'];
        yield ['sizeof("\\u00e9")', 'one byte'];
        yield ['sizeof("ab" + 1)', 'The type of an expression'];
        yield ['sizeof(((Row *)0)->tag + 1)', 'The type of an expression'];
        yield ['sizeof(((Missing *)0)->tag)', "Unknown type 'Missing'"];
        yield ['sizeof(((Row *)0)->tag[0])', 'a pointer or an array'];
        yield ['sizeof(((struct S *)0)->c)', "incomplete type 'struct S'"];
        yield ['offsetof(Row, tog)', "'tog' is not a member"];
        yield ['offsetof(struct { int a : 3; }, a)', 'bit-field'];
        yield ['offsetof(struct H, next->tag)', 'not a constant'];
        yield ['offsetof(Row, cells[-1])', 'negative'];
        yield ['offsetof(Row, cells[1LL << 61])', 'too large'];
        yield ['(size_t) (&((Row *)0)->cells + 1)', 'The type of an expression'];
        foreach (['128i8', '256ui8', '65536ui16', '0x80000000i32', '0xffffffff80000000i32'] as $literal) {
            yield [$literal, 'too large for its type'];
        }
        $malformed = ['1i', '1i63', '1i64u', '1li64', '1i64l', '1uu', '1lL', '1ulu', "0x'1", "0b1'2", "0'8", '08'];
        foreach ($malformed as $literal) {
            yield [$literal, 'Expected an integer'];
        }
    }

    /** @dataProvider faults */
    public function testFault(string $expression, string $reason): void
    {
        $source = self::RECORDS . "struct S { char c[$expression]; };";
        $parse = fn () => Layout::parse($source, target: Target::Windows64);

        self::assertThrows(DeclarationException::class, $parse, $reason);
    }
}
