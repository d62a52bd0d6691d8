<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Layout;
use Packed\Schema;
use Packed\Target;
use Packed\Tests\Declarations\Oracle\Cxx;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Dice;
use PHPUnit\Framework\TestCase;

/** Plain data in C++. */
final class CxxTest extends TestCase
{
    use AssertsFaults;

    private static function sample(): string
    {
        return preg_replace('/^#.*/m', '', file_get_contents(__DIR__ . '/samples/plain_data.hpp'));
    }

    public static function targets(): iterable
    {
        foreach (Target::cases() as $target) {
            yield $target->name => [$target];
        }
    }

    /**
     * @dataProvider targets
     * @group oracles
     */
    public function testEveryRecordOfAHeader(Target $target): void
    {
        $schema = Schema::parse(self::sample(), target: $target);
        $layouts = array_map($schema->layout(...), array_combine($schema->names(), $schema->names()));
        self::assertCount(20, $layouts);
        self::assertSame('', Cxx::objections($target, self::sample(), $layouts));
    }

    public function testNamesNeedOnlyAsMuchOfTheirPathAsTellsThemApart(): void
    {
        $schema = Schema::parse(self::sample());
        self::assertSame(2, $schema->layout('Sample::Range')->size);
        self::assertSame('Sample', $schema->layout('class Sample')->name);
        self::assertSame([5, 1, 8, 2], array_map($schema->constant(...), ['Kind::Count', 'Fast', 'kName', 'kWrapped']));
        self::assertThrows(
            DeclarationException::class,
            fn () => Schema::parse('namespace a { struct S { int x; }; } struct T { a::T t; };')->layout('T'),
            "Unknown type 'a::T'",
        );
        $both = "may mean 'telemetry::wire::Header' or 'other::Header'";
        self::assertThrows(\ValueError::class, fn () => $schema->layout('Header'), $both);
        self::assertThrows(\ValueError::class, fn () => $schema->constant('None'), 'may mean');
    }

    public function testTheFieldsOfABaseComeFirst(): void
    {
        $layout = Layout::parse('struct B { short a; }; struct D : B { char b; }; class E : public D { int c; };');
        self::assertSame(['a' => 1, 'b' => 2, 'c' => 3], $layout->decode("\1\0\2\0\3\0\0\0"));
    }

    public function testRecordsMayEachHaveTheirOwnNestedNames(): void
    {
        $schema = Schema::parse('struct A { enum { N = 2 }; struct Part { char x[N]; } part; };
            struct B { enum { N = 3 }; struct Part { char x[N]; }; Part part; };');
        self::assertSame(['A', 'A::Part', 'B', 'B::Part'], $schema->names());
        self::assertSame([2, 3], [$schema->layout('A')->size, $schema->layout('B')->size]);
    }

    public static function names(): iterable
    {
        yield ['namespace a { inline namespace v1 { typedef char BOOL; } } using namespace a; struct S { BOOL b; };'];
        yield ['namespace a { typedef char BOOL; } namespace b { using namespace a; } using namespace b;
            struct S { BOOL b; };'];
        yield ['namespace a { inline namespace b { inline namespace c { using T = char; } } } struct S { a::T t; };'];
        yield ['namespace a { typedef char BOOL, T; } using a::T, a::BOOL; struct S { BOOL b; };'];
        yield ['struct B { int a; }; namespace n { struct B { char b; }; } struct S : n::B { B other; };'];
        yield ['enum { N = 2 }; enum class E { N = 5 }; struct S { using enum E; char a[(int) N]; };'];
        yield ["namespace a { enum { N = 1, M = 2 }; }\n#define N M\n#define NS a\nstruct S { char a[NS::N]; };"];
        yield ["namespace a { using T = int; using U = char; }\n#define OF(T) a::T\nstruct S { OF(U) u; };"];
        yield ['namespace a { struct B { int b; }; } struct S : public ::a::B { const ::a::B c; };'];
        yield ["const char *text = R\"x(\n\" ' )\" struct S {\n)x\"; struct S { int a; };"];
        yield ['struct S { S(...); inline friend int f(S) { return 0; } int a; };'];
        yield ['struct Earlier { int a; }; using S = struct { char a; };'];
        yield ['typedef struct {} E; struct S { E e; char c; }; bool operator==(const S &, const S &);'];
    }

    /**
     * @dataProvider names
     * @group oracles
     */
    public function testANameMeansWhatItDoesToACompiler(string $source): void
    {
        self::assertSame('', Cxx::objections(Target::Linux64, $source, ['S' => Layout::parse($source)]));
    }

    public function testWhatCannotBeReadStillHidesAnOuterConstant(): void
    {
        $rivals = ['constexpr int N(5);', 'MY_CONSTEXPR int N = 5;', 'API(1) constexpr int N = 5;', 'using other::N;',
            'constexpr decltype(1) N{5};', 'constexpr double N = 5;', 'enum { ENTRY(1), N };', 'enum { N = int(5) };'];
        foreach ($rivals as $rival) {
            $schema = Schema::parse("const int N = 2; namespace n { $rival struct S { char a[(int) N]; }; }");
            self::assertThrows(DeclarationException::class, fn () => $schema->layout('S'), '');
        }
        $mentions = 'REGISTER(N); API(1) void f(int N = 3); API(1) void g(struct T *t, int N, int);';
        self::assertSame(2, Layout::parse("const int N = 2; namespace n { $mentions struct S { char a[N]; }; }")->size);
    }

    public function testNamespacesInUseCountWhicheverComesFirst(): void
    {
        $use = fn ($prefix) => implode('', array_map(fn ($i) => "inline namespace $prefix$i {}", range(1, 20)));
        [$inner, $outer] = ["namespace n { {$use('a')} }", $use('b')];
        foreach (["$outer $inner", "$inner $outer namespace n {}", "$inner $outer struct n::S {};"] as $source) {
            self::assertThrows(DeclarationException::class, fn () => Schema::parse($source), 'the limit of 32');
        }
    }

    public function testASpecialisationIsTheLastRecord(): void
    {
        $source = 'struct Earlier { int a; }; template <> struct Box<int> { char a; };';
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), "Template 'Box'");
    }

    public function testTheWordsOfCxxStayFreeInC(): void
    {
        $words = ['class', 'namespace', 'using', 'template', 'public', 'private', 'virtual', 'operator', 'friend',
            'final', 'mutable', 'constexpr', 'explicit', 'typename', 'override', 'new'];
        foreach ($words as $word) {
            $sources = ["struct S { int $word; };", "struct S { int $word : 3; };", "struct S { char {$word}[4]; };",
                "typedef int $word; struct S { $word a; };", "enum { $word = 4 }; struct S { char a[$word]; };",
                "struct $word { int a; }; struct S { struct $word a; };", "int $word; struct S { int a; };",
                "enum $word { A }; struct S { enum $word a; };", "struct S { short $word, a; };",
                "struct S { int $word __attribute__((aligned(4))); };"];
            foreach ($sources as $source) {
                self::assertSame(4, Layout::parse($source)->size, $source);
            }
        }
    }

    public function testAnEmptyRecordHasAByteOnlyInCxx(): void
    {
        $records = 'struct E {}; struct S { struct E e; char c; };';
        self::assertSame(1, Schema::parse($records)->layout('S')->size);
        self::assertSame(2, Schema::parse("$records class C { int a; };")->layout('S')->size);
    }

    public static function refusals(): iterable
    {
        $base = 'struct B { int a; char c; B(); };';
        yield ['struct Bad { virtual void f(); int a; };', 'A virtual function'];
        yield ['struct Bad { virtual ~Bad() = default; int a; };', 'A virtual function'];
        yield ['struct B { virtual int f() const = 0; }; struct Bad : B { int a; };', 'A virtual function'];
        yield ['struct B { int a; }; struct Bad : virtual B { int b; };', 'A virtual base'];
        yield ['struct A { int a; }; struct B { int b; }; struct Bad : A, B {};', 'More than one base'];
        yield ['struct Bad : Missing { int a; };', "Unknown type 'Missing'"];
        yield ['struct Bad : Base<Bad, 3> { int a; };', "Template 'Base'"];
        yield ["$base struct Bad : B { char d; };", 'padding of a base'];
        yield ["$base struct __attribute__((packed)) Bad { char d; B b; };", 'not plain old data'];
        yield ['struct B { int a; }; struct __attribute__((packed)) Bad : B { char d; };', 'base is not packed'];
        yield ['struct E {}; struct Bad : E { E first; };', 'An empty record both'];
        yield ['struct B { int a; }; struct Bad : B { int a; };', "Duplicate member 'a'"];
        yield ['template <class T> struct Bad { T a; };', "Template 'Bad'"];
        yield ['template <class T> requires Plain<T> struct Bad { T a; };', "Template 'Bad'"];
        yield ['class Bad { VIRTUAL operator int(); int a; };', "'VIRTUAL'"];
        yield ['class Bad { short byte[4]; char a[sizeof(byte)]; };', "'byte'"];
        yield ['struct Bad { std::vector<std::pair<int, int>> v; };', "Template 'std::vector'"];
        yield ['struct Bad { std::array<int, 2>::iterator i; };', "Template 'std::array'"];
        yield ['typedef char string[8]; struct Bad { std::string s; };', "Unknown type 'std::string'"];
        yield ['struct Bad { std::array<int, 0> a; };', 'without elements'];
        yield ['struct Bad { int &r; };', 'A reference'];
        yield ['struct Bad { int Bad::*member; };', "found '::'"];
        yield ['struct E {}; struct Bad { E e; int a; };', 'is empty'];
        yield ['struct Bad { [[no_unique_address]] int a; };', "'no_unique_address'"];
        yield ['constexpr int N = twice(2); struct Bad { char a[N]; };', "Unknown constant 'twice'"];
        yield ['constexpr int N = table[1]; struct Bad { char a[N]; };', "Unknown constant 'table'"];
        yield ['using T = decltype(1); struct Bad { T a; };', "'decltype'"];
        yield ['using other::DWORD; struct Bad { DWORD a; };', "Unknown type 'other::DWORD'"];
        yield ['struct A { struct In { int a; } in; }; struct Bad { In in; };', "Unknown type 'In'"];
        yield ["class Bad { int a = 0\n int b; };", "Expected ';'"];
        yield ["class Bad { int f() const\n int b; };", "Expected ';'"];
        yield ["class Bad { using T = int\n int b; };", 'found'];
        yield ["class Bad { COMMON_FIELDS\n void f(); int a; };", "'COMMON_FIELDS'"];
        yield ["class Bad { COMMON_FIELDS\n Bad(); int a; };", "'COMMON_FIELDS'"];
        yield ["class Bad { COMMON_FIELDS\n static int n; int a; };", "'COMMON_FIELDS'"];
        yield ["class Bad { COMMON_FIELDS\n enum { A }; int a; };", "'COMMON_FIELDS'"];
        yield ["class Bad { Q_OBJECT\n public: int a; };", "'Q_OBJECT'"];
        yield ['class Bad { int ALIGNED(8) a; };', "'ALIGNED'"];
        yield ['class Bad { int a; uint8_t PADDING(3); };', "'PADDING'"];
        yield ['struct Bad { int a; uint8_t flexible(data); };', "'flexible'"];
        yield ['class Bad { int a; union MY_PACKED { int b; }; };', 'anonymous member with a tag'];
    }

    /** @dataProvider refusals */
    public function testWhatIsNoPlainDataFailsOnlyItsRecord(string $bad, string $reason): void
    {
        $schema = Schema::parse("$bad struct Good { Bad *bad; std::vector<int> *list; };");
        self::assertSame(16, $schema->layout('Good')->size);
        self::assertThrows(DeclarationException::class, fn () => $schema->layout('Bad'), $reason);
        $afterAnother = "struct Earlier { int a; }; $bad";
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($afterAnother), $reason);
    }

    private static function randomClass(Dice $dice, int $index): string
    {
        [$name, $body] = ["C$index", ''];
        $earlier = $index === 0 ? 'int' : 'C' . $dice->between(0, $index - 1);
        for ($i = $dice->between(0, 3); $i > 0; $i--) {
            $type = $dice->pick(['char', 'char', 'short', 'int', 'double', 'void *', 'std::array<short, 3>', $earlier]);
            $member = "m{$index}_$i";
            $body .= $dice->mostly([''], ['private: ', 'public: ', "void f$i(); "], 40) . $dice->mostly(
                ["$type $member;"],
                ["unsigned $member : 5;", "alignas(16) $type $member;", "$type $member {};"],
                25,
            );
        }
        $body .= $dice->mostly([''], ["$name();", "~$name();", "$name() = default;", "void operator=($name &);"], 40);
        $base = $index > 0 && $dice->chance(60) ? ' : public C' . ($index - 1) : '';
        $attribute = $dice->mostly([''], ['__attribute__((packed))', 'alignas(16)']);
        $class = $dice->pick(['struct', 'struct', 'class']) . " $attribute $name$base { $body };\n";
        return $dice->chance(85) ? $class : "#pragma pack(push, {$dice->pick([1, 2, 4])})\n$class#pragma pack(pop)\n";
    }

    /**
     * @dataProvider targets
     * @group oracles
     */
    public function testRandomClassesAreRightOrRefused(Target $target): void
    {
        $dice = Dice::named($target->name);
        [$source, $layouts] = ['', []];
        for ($family = 0; $family < 100; $family++) {
            $classes = array_map(fn ($index) => self::randomClass($dice, $index), range(0, 5));
            $source .= "namespace n$family {\n" . implode('', $classes) . "}\n";
        }
        $schema = Schema::parse($source, target: $target);
        foreach ($schema->names() as $name) {
            try {
                $layouts[$name] = $schema->layout($name);
            } catch (DeclarationException $fault) {
                self::assertMatchesRegularExpression('/not supported|disagree/', $fault->getMessage());
            }
        }
        self::assertGreaterThan(400, count($layouts));
        self::assertSame('', Cxx::objections($target, $source, $layouts));
    }
}
