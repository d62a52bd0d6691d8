<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\Tests\Support\{Php, Server};

/** @group children */
final class FatalErrorTest extends FileTestCase
{
    public static function hugeAllocations(): array
    {
        $calls = [
            'new Buffer($n)', 'new Int64Array($n)', '(new Int8Array())->resize($n)', '(new Writer())->skip($n)',
            '$big->toBytes()', 'clone $big', 'serialize($big)', 'Int8Array::fromBytes($big)', '$ints->toArray()',
            '(array) $ints', 'http_build_query($ints)', 'Int64Array::from($ints)', '$ints->argsort()', '$ints->sort()',
            '$ints->topK($n)', '$ints->take($ints)', '$ints->window(1)->add($ints->window(0, count($ints) - 1))',
            '$ints->copyFrom(Uint32Array::view($big))', 'Float32Array::view($big)->dotRows(new Float32Array(1))',
            '$rows->sortBy("id")', '$rows->sortBy("flag")', '$rows->toArray()', '$rows->window(0, 900000)->toArray()',
            '$text->new()', '$text->encode([])', '$text->decode($big)', '$text->view($big)->text',
            '$text->view($big)->text = "a"', '$text->newArray(1)', '(new Writer())->bytes($big)',
            '(new Writer())->array($ints)', '(new Reader($big))->bytes($n)', '(new Reader($big))->feed("a")',
            '(new Reader($big))->until("\1")', 'Reader::fromStream(fopen("/dev/zero", "r"))->bytes($n)',
            'unpack("C*", str_repeat("a", 4_000_000))', 'pack(str_repeat("x1000000", 100))',
            'Npy::save("/dev/null/a", $ints->window(0, step: 2))',
        ];
        return array_map(static fn ($call) => [$call], array_combine($calls, $calls));
    }

    /** @dataProvider hugeAllocations */
    public function testPassingTheMemoryLimitIsAnOrdinaryFatalError(string $call): void
    {
        $result = Php::runCounted(<<<PHP
            namespace Packed;
            register_shutdown_function(fn () => print('shut down ' . count(new Buffer(5))));
            \$n = 100_000_000;
            \$big = Buffer::shared(\$n + 4);
            \$big[\$n] = 1;
            \$ints = Int32Array::view(\$big);
            \$rows = Layout::parse('struct Row { short id, flag: 1; };')->viewArray(\$big);
            \$text = Layout::parse("struct Text { char text[\$n]; };");
            $call;
            echo 'went on';
            PHP, ['memory_limit' => '16M']);

        self::assertSame(['shut down 5', 255], [$result->stdout, $result->exitCode], $result->stderr);
        self::assertStringContainsString('Allowed memory size', $result->stderr);
    }

    public function testAFatalErrorAtShutdownDoesNotReachTheNextRequest(): void
    {
        $server = new Server($this->file('index.php', <<<'PHP'
            <?php
            for ($i = 0; isset($_GET['next']) && $i < 3000; $i++) {
                $junk[] = str_repeat('A', $i % 200);
            }
            for ($i = 0; $i < 5; $i++) {
                $values = unpack('Vid/Vsize', "\1\0\0\0\2\0\0\0");
            }
            if (isset($_GET['next'])) {
                exit(json_encode($values));
            }
            class Wrapper
            {
                public $context;
                function stream_open() { return true; }
                function stream_close() { throw new Exception(); }
            }
            stream_wrapper_register('failing', 'Wrapper');
            $struct = Packed\Layout::parse('struct S { char name[4]; };')->new();
            $value = new class {
                public $stream;
                function __toString() { unset($GLOBALS['value'], $GLOBALS['alias']); return 'a'; }
            };
            $value->stream = fopen('failing://', 'r');
            $alias = &$value;
            $result = ($struct->name = $value);
            unset($result);
            PHP));

        for ($round = 0; $round < 3; $round++) {
            $server->get();
            self::assertSame('{"id":1,"size":2}', $server->get('next'));
        }
    }

    public function testAFatalErrorLeaksNoSchemaAndNoMapping(): void
    {
        $script = $this->file('index.php', <<<'PHP'
            <?php
            if (!isset($_GET['round'])) {
                // Were the earlier schemas still held, this one would be refused.
                unserialize(serialize(Packed\Layout::parse('struct Last { int a; };')));
                exit((string) substr_count(file_get_contents('/proc/self/maps'), __FILE__));
            }
            $source = 'struct S {';
            for ($i = 0; $i < 25000; $i++) {
                $source .= "int f$i;";
            }
            $file = Packed\Buffer::map(__FILE__, writable: true);
            $filler = str_repeat('x', 1_000_000);
            Packed\Layout::parse("$source }; // $_GET[round]");
            PHP);
        $ini = ['memory_limit' => '2M', 'display_errors' => 1, 'html_errors' => 0];
        $server = new Server($script, $ini, ['USE_ZEND_ALLOC=1']);

        for ($round = 0; $round < 12; $round++) {
            self::assertStringContainsString('Allowed memory size', $server->get("round=$round"));
        }
        self::assertSame('0', $server->get());
    }
}
