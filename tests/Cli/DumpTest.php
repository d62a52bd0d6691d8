<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;

/** @group children */
final class DumpTest extends CliTestCase
{
    private const NESTED = 'struct P { int8_t x, y; };
        struct R { uint8_t id; int16_t depth; struct P at, box[2]; uint8_t rgb[3]; char name[5]; };';
    private const COUNTED = 'struct R { uint8_t size; char text[] __attribute__((counted_by(size))); };';
    private const NUMBER = 'struct R { uint16_t n; };';

    public function testEachFormat(): void
    {
        $bytes = pack('Cxvc6C3a5', 7, -300, 1, 2, 3, 4, 5, -6, 255, 0, 9, 'bolt');
        $formats = [
            'table' => <<<'TEXT'
                #  id  depth  at.x  at.y  box[0].x  box[0].y  box[1].x  box[1].y  rgb        name
                0   7   -300     1     2         3         4         5        -6  [255,0,9]  bolt
                TEXT,
            'jsonl' => '{"id":7,"depth":-300,"at":{"x":1,"y":2},"box":[{"x":3,"y":4},{"x":5,"y":-6}],'
                . '"rgb":[255,0,9],"name":"bolt"}',
            'csv' => <<<'TEXT'
                id,depth,at.x,at.y,box[0].x,box[0].y,box[1].x,box[1].y,rgb,name
                7,-300,1,2,3,4,5,-6,"[255,0,9]","bolt"
                TEXT,
            'hex' => <<<'TEXT'
                record 0, 18 bytes
                00000000  07                       id = 7
                00000001  00                       (padding)
                00000002  d4 fe                    depth = -300
                00000004  01                       at.x = 1
                00000005  02                       at.y = 2
                00000006  03                       box[0].x = 3
                00000007  04                       box[0].y = 4
                00000008  05                       box[1].x = 5
                00000009  fa                       box[1].y = -6
                0000000a  ff 00 09                 rgb = [255,0,9]
                0000000d  62 6f 6c 74 00           name = "bolt"
                TEXT,
        ];
        foreach ($formats as $format => $text) {
            $this->assertOutcome(0, "$text\n", '', $this->dump(self::NESTED, $bytes, "--format=$format"));
        }
    }

    public function testSixByteIntegersAndSpacedText(): void
    {
        $header = 'struct R { uint48_be at; int48_t gaps[2]; sstring stock[6]; };';
        $bytes = "\1\0\0\0\0\0" . str_repeat("\xff", 6) . "\2\0\0\0\0\0ACME  ";
        $expected = "at,gaps,stock\n1099511627776,\"[-1,2]\",\"ACME\"\n";

        $this->assertOutcome(0, $expected, '', $this->dump($header, $bytes, '--format=csv'));
    }

    public function testOffsetCountStrideAndByteOrder(): void
    {
        $bytes = pack('n*', 1, 2, 3, 4);
        $csv = fn (string ...$options) => $this->dump(self::NUMBER, $bytes, '--format=csv', ...$options);

        $this->assertOutcome(0, "n\n256\n512\n", '', $csv('--count=2'));
        $this->assertOutcome(0, "n\n2\n4\n", '', $csv('--endian=big', '--offset=0x2', '--stride=4'));
        $this->assertOutcome(0, "n\n", '', $csv('--offset=8'));
        $this->assertOutcome(0, "n\n", '', $csv('--count=0'));
        $this->assertOutcome(1, "n\n", "%s: offset 999999 is past the end, at 8\n", $csv('--offset=999999'));
        $this->assertOutcome(1, "n\n1024\n", "%s: ends after 1 record, 2 asked for\n", $csv('--offset=6', '--count=2'));
        foreach (['--stride=1', '--count=-1', '--count=99999999999999999999', '--offset=1k', '--endian=pdp'] as $bad) {
            $this->assertOutcome(2, '', 'packed: ' . strtok($bad, '=') . " %s given; try %s\n", $csv($bad));
        }
    }

    public function testAFarOffsetInAFileAndInAPipe(): void
    {
        $bytes = str_repeat("\0", 300000) . "\x07\0";
        $options = ['--format=csv', '--offset=300000'];

        $this->assertOutcome(0, "n\n7\n", '', $this->dump(self::NUMBER, $bytes, ...$options));
        $this->assertSame("n\n7\n", $this->pipe(self::NUMBER, $bytes, ...$options)[0]);
    }

    public function testAPartialRecordIsReportedAfterTheWholeOnes(): void
    {
        $this->assertOutcome(
            1,
            "#  n\n0  1\n",
            "packed: $this->folder/data: record 1 at offset 2 is cut short: 1 of 2 bytes\n",
            $this->dump(self::NUMBER, "\1\0\2"),
        );
    }

    public function testFlexibleRecordsHaveTheirRealSize(): void
    {
        $csv = fn (string $header, string ...$rest) => $this->dump($header, ...[...$rest, '--format=csv']);
        $open = 'struct R { uint8_t id; struct { int8_t x; } rest[]; };';

        $this->assertOutcome(0, "%s\n2,\"a\\x00\"\n0,\"\"\n1,\"c\"\n", '', $csv(self::COUNTED, "\2a\0\0\1c"));
        $this->assertOutcome(1, "%s\n1,\"a\"\n", "%s 1 at offset 2 is cut short: %s\n", $csv(self::COUNTED, "\1a\5b"));
        $this->assertOutcome(0, "id,rest\n1,\"[{\"\"x\"\":2},{\"\"x\"\":3}]\"\n", '', $csv($open, "\1\2\3"));
        $this->assertOutcome(0, "id,rest\n1,%s2}]\"\n3,%s4}]\"\n", '', $csv($open, "\1\2\3\4", '--stride=2'));
    }

    public function testALongArrayOfRecordsIsOneColumn(): void
    {
        $result = $this->dump('struct R { struct { int8_t x; } all[257]; };', str_repeat("\1", 257), '--format=csv');

        $this->assertOutcome(0, "all\n\"[" . str_repeat('{""x"":1},', 256) . "{\"\"x\"\":1}]\"\n", '', $result);
    }

    public function testBitFieldsAndUnions(): void
    {
        $header = 'union R { struct { uint8_t low : 3; int8_t high : 5; }; uint8_t all; };';

        $this->assertOutcome(
            0,
            "record 0, 1 byte\n00000000  fd %w low:3 = 5\n00000000  fd %w high:5 = -1\n00000000  fd %w all = 253\n",
            '',
            $this->dump($header, "\xfd", '--format=hex'),
        );
    }

    public function testNumbersKeepTheirMeaning(): void
    {
        $header = 'struct R { uint64_t u, us[1]; int64_t i; double d[4]; float f; bool b; };';
        $bytes = pack('P3e4gV', -1, PHP_INT_MIN, -1, NAN, INF, -INF, -0.0, 0.1, 1);

        $this->assertOutcome(
            0,
            '{"u":18446744073709551615,"us":[9223372036854775808],"i":-1,'
                . '"d":["NaN","Infinity","-Infinity",-0.0],"f":0.1,"b":true}' . "\n",
            '',
            $this->dump($header, $bytes, '--format=jsonl'),
        );
    }

    public function testAnyBytesComeOutHarmlessAndCanBeRecovered(): void
    {
        $texts = [
            ...array_map(static fn (int $byte) => chr($byte) . 'a' . chr($byte), range(0, 255)),
            "\e[2J", "\u{9b}2J", "a\u{202e}b\u{2066}", "\u{2028}", "gr\u{fc}n", "\u{fc}\xff", '\x41', "\xed\xa0\x80",
            '=1+1', ' =1', '"=1', 'a;=1', "\u{ff1d}1", 'a,"b"',
        ];
        $bytes = implode(array_map(static fn (string $text) => chr(strlen($text)) . $text, $texts));
        $lines = [];
        foreach (['table', 'jsonl', 'csv', 'hex'] as $format) {
            $output = $this->dump(self::COUNTED, $bytes, "--format=$format")->stdout;
            $this->assertSame(0, preg_match('/(?!\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u', $output), $format);
            $lines[$format] = explode("\n", rtrim($output, "\n"));
        }

        foreach ($texts as $index => $text) {
            $json = json_decode($lines['jsonl'][$index], true, flags: JSON_THROW_ON_ERROR)['text'];
            $cell = str_getcsv($lines['csv'][$index + 1], escape: '')[1];
            $this->assertSame($text, is_array($json) ? hex2bin($json['hex']) : $json);
            $this->assertSame($text, stripcslashes($cell));
            $this->assertSame($text, stripcslashes(preg_split('/ +/', ltrim($lines['table'][$index + 1]), 3)[2]));
            $this->assertDoesNotMatchRegularExpression('/(^|;)[ "]*[-=+@\x{ff1d}]/u', $cell);
        }
    }

    public function testTheTableStaysAligned(): void
    {
        $wide = $this->dump('struct R { cstring s[6]; int8_t n; };', "\u{65e5}\u{672c}\1e\u{301}\0\0\0\2");
        $growing = $this->dump(self::NUMBER, str_repeat("\1\0", 2000) . "\xff\xff");

        $this->assertOutcome(0, "#  s     n\n0  \u{65e5}\u{672c}  1\n1  e\u{301}     2\n", '', $wide);
        $this->assertStringEndsWith("1999  1\n\n   #      n\n2000  65535\n", $growing->stdout);
    }

    public function testMemoryDoesNotGrowWithTheInput(): void
    {
        $bytes = str_repeat("\xff" . str_repeat('x', 255), 20000);
        foreach ([[self::COUNTED, 'table'], [self::COUNTED, 'csv'], ['struct R { char s[256]; };', 'jsonl']] as $case) {
            [$output, $peak] = $this->pipe($case[0], $bytes, "--format=$case[1]");

            $this->assertGreaterThanOrEqual(20000, substr_count($output, "\n"));
            $this->assertLessThan(strlen($bytes) / 2, $peak);
        }
    }

    public function testARecordMayNotPassTheSizeLimit(): void
    {
        $counted = 'struct R { uint64_t size; char text[] __attribute__((counted_by(size))); };';
        $message = "packed: %s: record 0 at offset 0 is longer than the limit of 67108864 bytes\n";
        $data = $this->sparseFile(pack('P', 1 << 29), 1 << 30);
        foreach ([$counted, 'struct R { uint8_t id; char rest[]; };'] as $header) {
            $arguments = ['dump', $this->file('r.h', $header), 'R', $data, '--format=jsonl'];
            $result = Php::runFile(self::TOOL, ['auto_prepend_file' => $this->memoryProbe()], $arguments);

            $this->assertOutcome(1, '', $message, $result);
            $this->assertLessThan(1 << 28, $this->peakMemory());
        }
        foreach ([1 << 29, PHP_INT_MAX, -1] as $size) {
            $result = $this->dump($counted, pack('P', $size) . 'abc', '--format=jsonl');
            $this->assertOutcome(1, '', "%s is cut short: %s\n", $result);
        }
    }

    public function testItJumpsOverTheBytesOfAFileThatItSkips(): void
    {
        $data = $this->sparseFile("\1\0\7\0", 1 << 40);
        $options = ['--format=csv', '--offset=2', '--stride=' . (1 << 39)];
        $arguments = ['dump', $this->file('r.h', self::NUMBER), 'R', $data, ...$options];

        $this->assertOutcome(0, "n\n7\n0\n", '', Php::runFile(self::TOOL, ['max_execution_time' => 20], $arguments));
    }

    public function testItWaitsOnANonBlockingPipe(): void
    {
        $unblock = $this->file('unblock.php', '<?php stream_set_blocking(STDIN, false);');
        $arguments = ['dump', $this->file('r.h', self::COUNTED), 'R', '-', '--format=csv', '--offset=2'];
        $command = [PHP_BINARY, '-d', "auto_prepend_file=$unblock", self::TOOL, ...$arguments];
        $process = proc_open($command, [['pipe', 'r'], ['pipe', 'w'], ['pipe', 'w']], $pipes);

        $this->assertSame("size,text\n", fgets($pipes[1]));
        // The pipe runs dry within the offset, before a record and within one.
        foreach (["2,\"ab\"\n" => "..\2ab", "1,\"c\"\n" => "\1c"] as $line => $bytes) {
            foreach (str_split($bytes) as $byte) {
                usleep(20_000);
                fwrite($pipes[0], $byte);
            }
            $this->assertSame($line, fgets($pipes[1]));
        }
        fclose($pipes[0]);
        [$stdout, $stderr] = [stream_get_contents($pipes[1]), stream_get_contents($pipes[2])];
        $this->assertOutcome(0, '', '', new PhpResult($stdout, $stderr, proc_close($process)));
    }

    public function testNestedArraysThatWouldMakeTooManyColumnsAreOneCell(): void
    {
        $header = 'struct A { uint8_t n; }; struct B { struct A a[100]; }; struct R { struct B b[100], last; };';
        $heading = strtok($this->dump($header, str_repeat("\0", 10100), '--format=csv')->stdout, "\n");

        $this->assertStringStartsWith('b,last.a[0].n,last.a[1].n,', $heading);
    }

    public function testFaultsNameTheirFile(): void
    {
        $header = $this->file('good.h', self::NUMBER);

        $this->assertOutcome(1, '', "packed: $header: %sQ%s\n", self::packed('dump', $header, 'Q', $header));
        $this->assertOutcome(1, '', "packed: absent: No such file%s\n", self::packed('dump', $header, 'R', 'absent'));
        $this->assertOutcome(1, '%A', "packed: .: Is a directory\n", self::packed('dump', $header, 'R', '.'));
        $this->assertOutcome(2, '', "packed: HEADER and FILE cannot both %s\n", self::packed('dump', '-', 'R', '-'));
        $this->assertOutcome(
            1,
            '',
            "packed: $this->folder/r.h: %s (line 1, column 18)\n    struct R { int a b; };\n%w^\n",
            $this->dump('struct R { int a b; };', ''),
        );
    }

    private function dump(string $header, string $bytes, string ...$options): PhpResult
    {
        return self::packed('dump', $this->file('r.h', $header), 'R', $this->file('data', $bytes), ...$options);
    }

    /** Feeds the bytes through a pipe, and returns the output and the peak of memory. */
    private function pipe(string $header, string $bytes, string ...$options): array
    {
        $tool = [PHP_BINARY, '-d', "auto_prepend_file={$this->memoryProbe()}", self::TOOL];
        $words = array_map(escapeshellarg(...), [...$tool, 'dump', $this->file('r.h', $header), 'R', '-', ...$options]);
        $output = shell_exec('cat ' . escapeshellarg($this->file('data', $bytes)) . ' | ' . implode(' ', $words));
        return [$output, $this->peakMemory()];
    }

    /** A file to prepend to a run, which records the figure for peakMemory(). */
    private function memoryProbe(): string
    {
        return $this->file('probe.php', '<?php register_shutdown_function(
            fn () => file_put_contents(__DIR__ . "/peak", memory_get_peak_usage()));');
    }

    private function peakMemory(): int
    {
        return (int) file_get_contents("$this->folder/peak");
    }

    private function sparseFile(string $start, int $size): string
    {
        $path = $this->file('sparse', $start);
        $this->assertTrue(ftruncate(fopen($path, 'r+'), $size));
        return $path;
    }
}
