<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\DecodeException;
use Packed\EndOfDataException;
use Packed\Layout;
use Packed\Reader;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\Server;
use PHPUnit\Framework\TestCase;

final class DecodeAsTest extends TestCase
{
    use AssertsFaults;

    public static function modes(): array
    {
        return Php::modes();
    }

    /**
     * @dataProvider modes
     * @group children
     */
    public function testItDoesWhatNewDoes(array $mode): void
    {
        $transcript = static function (string $way) use ($mode): array {
            $result = Php::runFile(__DIR__ . '/constructions.inc', $mode, [$way]);
            self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
            return explode("\n", $result->stdout);
        };
        $expected = $transcript('new');
        self::assertGreaterThan(1000, count($expected));
        self::assertSame($expected, $transcript('decodeAs'));
        self::assertSame($expected, $transcript('object'));
    }

    public function testItReadsAtAnOffsetOfAStringOrABuffer(): void
    {
        [$layout, $class] = [Layout::parse('struct S { uint16_t id; };'), self::withId()];
        self::assertSame(0x0302, $layout->decodeAs($class, "\1\2\3", 1)->id);
        self::assertSame(0x0302, $layout->decodeAs(offset: 1, bytes: Buffer::wrap("\1\2\3"), class: $class)->id);
        self::assertThrows(BoundsException::class, fn () => $layout->decodeAs($class, "\1\2\3", 2), 'offset 2');
        self::assertThrows(\ArgumentCountError::class, fn () => $layout->decodeAs($class));
        self::assertThrows(\ArgumentCountError::class, fn () => (new Reader())->object($layout));
    }

    public function testAReaderMovesOnlyOnceTheRecordIsDecoded(): void
    {
        $layout = Layout::parse('struct S { int8_t id; char text[] __counted_by(id); };');
        $class = (new class () {
            public function __construct(public int $id = 0, public string $text = '')
            {
                $text !== 'no' or throw new \DomainException();
            }
        })::class;
        $reader = new Reader("\2o");
        self::assertThrows(EndOfDataException::class, fn () => $reader->object($layout, $class));
        self::assertThrows(\Error::class, fn () => $reader->object($layout, 'Missing'), '"Missing" not found');
        $reader->feed("k\2no\xff");
        self::assertSame(['ok', 3], [$reader->object($layout, $class)->text, $reader->position()]);
        self::assertThrows(\DomainException::class, fn () => $reader->object($layout, $class));
        self::assertThrows(DecodeException::class, fn () => $reader->object($layout, $class), '-1', 'position 6');
        self::assertSame(6, $reader->position());
    }

    public function testAConstructorCanUseTheReaderAndSuspend(): void
    {
        $class = (new class () {
            public static ?Reader $reader = null;
            public ?int $next = null;

            public function __construct(public int $id = 0)
            {
                $this->next = self::$reader ? \Fiber::suspend() + self::$reader->uint8() : null;
            }
        })::class;
        $reader = $class::$reader = new Reader("\1\2\3");
        $read = static fn () => $reader->object(Layout::parse('struct S { uint8_t id; };'), $class);
        $fiber = new \Fiber($read);
        $fiber->start();
        gc_collect_cycles();
        $fiber->resume(10);
        self::assertSame(['next' => 12, 'id' => 1], (array) $fiber->getReturn());
        (new \Fiber($read))->start();
        self::assertSame(3, $reader->position());
    }

    public function testAnAutoloaderCanCloseTheBytes(): void
    {
        [$layout, $buffer] = [Layout::parse('struct S { int id; };'), new Buffer(4)];
        $load = static function (string $name) use ($buffer): void {
            $buffer->close();
            class_alias(self::withId(), $name);
        };
        spl_autoload_register($load);
        try {
            self::assertThrows(\Error::class, fn () => $layout->decodeAs(uniqid('Late'), $buffer), 'closed');
        } finally {
            spl_autoload_unregister($load);
        }
    }

    /** @group children */
    public function testItCanBeCalledWithNoPhpCodeAboveIt(): void
    {
        $result = Php::run('
            class Loud { function __construct(string $id) { var_dump($id); } }
            $decode = Packed\Layout::parse("struct S { uint8_t id; };")->decodeAs(...);
            array_map($decode, ["Loud"], ["\1"]);
            (new Fiber($decode))->start("Loud", "\2");
            register_shutdown_function($decode, "Loud", "\3");
        ');
        self::assertSame("string(1) \"1\"\nstring(1) \"2\"\nstring(1) \"3\"\n", $result->stdout, $result->stderr);
    }

    /** @group children */
    public function testANameCanMeanAnotherClassInTheNextRequest(): void
    {
        $script = tempnam(sys_get_temp_dir(), 'packed');
        file_put_contents($script, <<<'PHP'
            <?php
            eval("class Pair { function __construct(public \$$_GET[first], public \$$_GET[second]) {} }");
            echo json_encode(Packed\Layout::parse('struct S { char a, b; };')->decodeAs(Pair::class, "\1\2"));
            PHP);
        try {
            $server = new Server($script, [], []);
            $answers = [$server->get('first=a&second=b'), $server->get('first=b&second=a')];
            self::assertSame(['{"a":1,"b":2}', '{"b":2,"a":1}'], $answers);
        } finally {
            unlink($script);
        }
    }

    private static function withId(): string
    {
        return (new class (0) {
            public function __construct(public readonly int $id)
            {
            }
        })::class;
    }
}
