<?php

declare(strict_types=1);

namespace Packed\Tests\Libraries;

use Packed\{Buffer, DeclarationException, Endian, Float32Array, Handle, Int32Array, IoException, Layout, Library};
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\Server;
use PHPUnit\Framework\TestCase;

/** @group arm64 */
final class LibraryTest extends TestCase
{
    use AssertsFaults;

    private static ?CompiledLibrary $compiled;
    private Library $c;

    public static function setUpBeforeClass(): void
    {
        self::$compiled = new CompiledLibrary(file_get_contents(__DIR__ . '/sample.c'));
    }

    public static function tearDownAfterClass(): void
    {
        self::$compiled = null;
    }

    protected function setUp(): void
    {
        $this->c = Library::open(self::$compiled->path, self::$compiled->source);
    }

    public function testArraysAreSharedNotCopied(): void
    {
        $floats = Float32Array::from([1, 2, 3, 4]);
        $this->c->scale($floats->window(1), 2, 0.5);
        self::assertSame([1.0, 1.0, 1.5, 4.0], $floats->toArray());
        self::assertSame(4, $this->c->address_of($floats->window(1)) - $this->c->address_of($floats->buffer()));
        self::assertSame(0, $this->c->address_of(null));
    }

    public function testOnlyConstPointersTakeReadOnlyBytes(): void
    {
        $bytes = pack('l*', 1, 2, 3);
        self::assertSame([6, 6], [$this->c->sum($bytes, 3), $this->c->sum(Int32Array::view($bytes), 3)]);
        foreach ([$bytes, Buffer::wrap($bytes), Float32Array::view($bytes)] as $readOnly) {
            self::assertThrows(\TypeError::class, fn () => $this->c->scale($readOnly, 3, 2), '$values', 'read-only');
        }
    }

    public function testAPointerRefusesOtherData(): void
    {
        $sum = fn ($values) => fn () => $this->c->sum($values, 0);
        self::assertThrows(\TypeError::class, $sum(new Float32Array(1)), '$values', 'int32', 'float32');
        self::assertThrows(\TypeError::class, $sum(Int32Array::view('abcd', endian: Endian::Big)), 'int32_be');
        self::assertThrows(\TypeError::class, $sum([1]), '$values', 'array');
        self::assertThrows(\TypeError::class, $sum(1), '$values', 'int given');
        self::assertThrows(\ValueError::class, $sum((new Int32Array(4))->window(0, 2, 2)), 'contiguous');
        self::assertThrows(\ValueError::class, $sum(Int32Array::view(new Buffer(9), 1)), 'aligned to 4');
        self::assertThrows(\ValueError::class, $sum((new Buffer(9))->window(2)), 'aligned to 4');
        $closed = new Buffer(4);
        $closed->close();
        self::assertThrows(\Error::class, $sum($closed), 'closed');
    }

    public function testStructsGoByPointerAndByValue(): void
    {
        $layout = Library::schemaOf($this->c)->layout('point');
        $points = $layout->newArray(2);
        $points[1] = ['x' => 1, 'y' => 2];
        $this->c->swap($points[1]);
        self::assertSame(['x' => 2, 'y' => 1], $points[1]->toArray());
        self::assertSame(['x' => -1, 'y' => -2], $this->c->shifted($points[1], -3)->toArray());
        self::assertSame($layout, $this->c->shifted(['x' => 5], 1)->layout());

        $other = Layout::parse('struct point { int32_t y, x; };')->new();
        self::assertThrows(\TypeError::class, fn () => $this->c->swap($other), '$point', 'different');
        self::assertThrows(\TypeError::class, fn () => $this->c->shifted($other, 0), '$point', 'different');
        self::assertThrows(\ValueError::class, fn () => $this->c->swap(new Buffer(4)), '$point', 8, 4);
    }

    public function testNumbersFollowTheRulesForWrites(): void
    {
        self::assertThrows(\ValueError::class, fn () => $this->c->shifted([], 128), '$by', '-128 to 127');
        self::assertThrows(\ValueError::class, fn () => $this->c->negated(1 << 31), '$value', 1 << 31);
        self::assertThrows(\ValueError::class, fn () => $this->c->scale(null, 0, 1e39), '$factor');
        self::assertThrows(\TypeError::class, fn () => $this->c->negated('1'), '$value', 'string');
        self::assertThrows(\ArgumentCountError::class, fn () => $this->c->negated(), 'negated', 1);
        self::assertSame([-7], array_map([$this->c, 'negated'], ['7']));
        $green = Library::schemaOf($this->c)->constant('GREEN');
        self::assertSame([true, false], [$this->c->is_green($green, true), $this->c->is_green($green, false)]);
    }

    public function testAStringComesBackAsACopy(): void
    {
        self::assertSame(['bc', null], [$this->c->after_first('abc'), $this->c->after_first('')]);
    }

    public function testAHandleGoesBackInAndKeepsItsType(): void
    {
        self::assertSame(0, $this->c->counter_open($counter));
        self::assertInstanceOf(Handle::class, $counter);
        $first = $counter;
        self::assertSame(1, $this->c->counter_open($counter));
        self::assertTrue($first == $counter);
        self::assertSame([1, 2], [$this->c->counter_next($first), $this->c->counter_next($counter)]);
        self::assertNotSame(0, $this->c->address_of($counter));

        self::assertThrows(\TypeError::class, fn () => $this->c->swap($counter), 'struct point', 'struct counter');
        self::assertThrows(\TypeError::class, fn () => $this->c->counter_next(new Buffer(4)), 'struct counter');
        $frozen = $this->c->counter_frozen($counter);
        self::assertThrows(\TypeError::class, fn () => $this->c->counter_next($frozen), 'const');
        self::assertThrows(\Error::class, fn () => new Handle());
        $this->c->counter_close($counter);
    }

    public function testErrnoIsThatOfTheLastCall(): void
    {
        self::assertSame([-1, 13], [$this->c->open(13), Library::errnoOf($this->c)]);
        self::assertSame([-1, 0], [$this->c->open(0), Library::errnoOf($this->c)]);
    }

    public function testAFunctionWorksAsAnyMethodDoes(): void
    {
        self::assertSame(-3, $this->c->relabelled(value: 3));
        self::assertSame(4, $this->c->negated($this->c->sum(pack('l', -4), 1)));
        self::assertFalse(is_callable([$this->c, 'undeclared']));
        $negated = Library::open(self::$compiled->path, 'int negated(int);')->negated(...);
        self::assertSame(-5, $negated(5));
    }

    public function testOneCallSiteServesDifferentLibraries(): void
    {
        $relabelled = Library::open(self::$compiled->path, 'int negated(int value) __asm__("variadic");');
        for ($i = 0, $total = 0; $i < 300; $i++) {
            $total += ($i % 3 === 0 ? $this->c : $relabelled)->negated(1);
        }
        self::assertSame(100, $total);

        $open = static function (Library $library, &$counter = null) {
            return $library->counter_open($counter);
        };
        $byValue = Library::open(self::$compiled->path, 'int counter_open(void *) __asm__("calls_back");');
        self::assertSame(0, $open($byValue));
        self::assertSame(0, $open($this->c, $counter));
        $this->c->counter_close($counter);
    }

    public static function modes(): array
    {
        return Php::modes();
    }

    /**
     * In a child, because a call site remembers only the first methods of a request.
     *
     * @dataProvider modes
     * @group children
     */
    public function testOneLineCallsEachLibraryAsItWasDeclared(array $mode): void
    {
        $result = Php::run(<<<'PHP'
            use Packed\Library;

            function positional(Library $c) { return $c->strspn('aab', 'a'); }
            function named(Library $c) { return $c->strspn(text: 'aab', accepted: 'a'); }
            function rest(Library $c) { $end = null; $c->strtol('12ab', $end, 10); return $end; }
            #[Packed\Compile] function marked(Library $c) { $end = null; $c->strtol('12ab', $end, 10); return $end; }

            $cases = [
                ['size_t strspn(const char *text, const char *accepted);', 'void *', [2, 2, null, null]],
                ['size_t strspn(const char *accepted, const char *text);', 'char **', [2, 1, 'ab', 'ab']],
            ];
            // More libraries than a request has classes for, each opened when the lines are already hot.
            for ($count = 0, $libraries = []; $count < 40; $count++) {
                [$strspn, $end] = $cases[$count % 2];
                $source = "$strspn long strtol(const char *, $end, int); // $count";
                $libraries[] = Library::open('libc.so.6', $source);
                for ($call = 0; $call < 200; $call++) {
                    $c = $libraries[$number = $call % count($libraries)];
                    $seen = [positional($c), named($c), rest($c), marked($c)];
                    echo $seen === $cases[$number % 2][2] && $c::class === Library::class ? '' : "$number differs ";
                }
            }
            echo 'done';
            PHP, $mode);

        self::assertSame(['done', ''], [$result->stdout, $result->stderr]);
    }

    public function testWhatCannotBeCalledIsRefusedByName(): void
    {
        self::assertSame(0, $this->c->calls_back(null));
        self::assertThrows(\TypeError::class, fn () => $this->c->calls_back('abs'), '$callback', 'callbacks');
        self::assertThrows(\Error::class, fn () => $this->c->variadic(1, 2), 'variadic functions');
        self::assertThrows(\Error::class, fn () => $this->c->takes_tight([]), 'struct tight', 'packed');
        self::assertThrows(\Error::class, fn () => $this->c->takes_union([]), 'union either');
        self::assertThrows(DeclarationException::class, fn () => $this->c->unsupported(), 'long double');
        self::assertThrows(IoException::class, fn () => $this->c->missing(), 'no function missing');
        self::assertThrows(\Error::class, fn () => $this->c->undeclared(), 'undeclared');
        self::assertThrows(IoException::class, fn () => Library::open('libno-such.so', ''), 'libno-such.so');
    }

    public function testAMappedFileThatShrinksDuringACallThrows(): void
    {
        $path = tempnam(sys_get_temp_dir(), 'packed');
        file_put_contents($path, str_repeat("\0", 1 << 18));
        $firstElement = Int32Array::view(Buffer::map($path), 0, 1);
        file_put_contents($path, 'four');
        self::assertThrows(IoException::class, fn () => $this->c->sum($firstElement, 1 << 16), $path);
        unlink($path);
    }

    public function testTheSettingDecidesWhereLibrariesMayBeOpened(): void
    {
        $code = 'try { Packed\Library::open($argv[1], ""); echo "opened"; } catch (Exception $e) { echo $e; }';
        $outcome = fn ($setting) => Php::run($code, ['packed.native' => $setting], [self::$compiled->path])->stdout;
        self::assertSame(['opened', 'opened'], [$outcome('cli'), $outcome('1')]);
        self::assertStringContainsString('packed.native', $outcome('0'));
        self::assertStringContainsString('packed.native', $outcome('clii'));
    }

    public function testPhpInfoSaysWhenTheSettingRefuses(): void
    {
        $code = '(new ReflectionExtension("packed"))->info();';
        $info = fn ($setting) => Php::run($code, ['packed.native' => $setting])->stdout;
        self::assertStringContainsString('C libraries => available', $info('cli'));
        self::assertStringContainsString('C libraries => the setting packed.native does not allow', $info('0'));
    }

    public function testAWebServerIsRefusedByDefault(): void
    {
        $script = tempnam(sys_get_temp_dir(), 'packed');
        file_put_contents($script, '<?php try { Packed\Library::open("x", ""); } catch (Exception $e) { echo $e; }');
        try {
            self::assertStringContainsString('packed.native=cli', (new Server($script))->get());
        } finally {
            unlink($script);
        }
    }
}
