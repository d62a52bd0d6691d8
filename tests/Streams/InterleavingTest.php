<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

use Packed\{Buffer, EndOfDataException, IoException, Reader};
use Packed\Tests\Support\{AssertsFaults, Dice, Php};
use PHPUnit\Framework\TestCase;

/** What happens between the reads of a Reader, and during them. */
final class InterleavingTest extends TestCase
{
    use AssertsFaults;

    public function testUntilFindsADelimiterWrittenAfterItFailed(): void
    {
        $buffer = Buffer::fromBytes('abcdef');
        $reader = new Reader($buffer);
        self::assertThrows(EndOfDataException::class, fn () => $reader->until("\n"));
        $buffer[2] = 10;
        $reader->feed("gh\n");

        self::assertSame('ab', $reader->until("\n"));
    }

    public function testSeveralDelimitersInTurnFindWhatStrposFinds(): void
    {
        $dice = Dice::named('delimiters');
        [$reader, $text, $start] = [new Reader(), '', 0];
        for ($round = 0; $round < 20_000; $round++) {
            if ($dice->chance(30)) {
                $start = $reader->position();
                $reader->feed($piece = $dice->pick(['a', 'b', 'ab', 'cccccc', 'c']));
                $text .= $piece;
            } elseif ($dice->chance(10)) {
                $reader->seek($dice->between($start, $reader->position()));
            }
            [$position, $delimiter] = [$reader->position(), $dice->pick(['aa', 'bab', 'abab', 'bbb'])];
            $end = strpos($text, $delimiter, $position);
            try {
                $found = $reader->until($delimiter);
            } catch (EndOfDataException) {
                $found = null;
            }
            self::assertSame($end === false ? null : substr($text, $position, $end - $position), $found);
        }
    }

    /** @group children */
    public function testAStreamIsProtectedUntilTheLastFiberHasRead(): void
    {
        $result = Php::run(<<<'PHP'
            class Waiting
            {
                public $context;
                function stream_open() { return true; }
                function stream_eof() { return false; }
                function stream_read($size) { return Fiber::suspend(); }
            }
            stream_wrapper_register('waiting', 'Waiting');
            $stream = fopen('waiting://', 'r');
            $read = fn () => print(Packed\Reader::fromStream($stream)->bytes(2));
            [$first, $second] = [new Fiber($read), new Fiber($read)];
            $first->start();
            $second->start();
            $first->resume('ab');
            echo json_encode(@fclose($stream));
            $second->resume('cd');
            echo json_encode(fclose($stream));
            PHP);

        self::assertSame(['abfalsecdtrue', ''], [$result->stdout, $result->stderr]);
    }

    public static function endings(): array
    {
        return ['reset' => ['reset', IoException::class], 'closed' => ['close', EndOfDataException::class]];
    }

    /**
     * @dataProvider endings
     * @group openssl
     */
    public function testAResetTlsConnectionIsNoCleanEnd(string $ending, string $fault): void
    {
        $server = proc_open(['python3', __DIR__ . '/tls_server.py', $ending], [['pipe', 'r'], ['pipe', 'w']], $pipes);
        // Not every system has an openssl.cnf.
        $options = ['private_key_bits' => 2048, 'digest_alg' => 'sha256', 'config' => __DIR__ . '/openssl.cnf'];
        $key = openssl_pkey_new($options);
        $request = openssl_csr_new(['commonName' => 'test'], $key, $options);
        openssl_x509_export(openssl_csr_sign($request, null, $key, 1, $options), $pem);
        openssl_pkey_export($key, $keyPem, null, $options);
        fwrite($pipes[0], json_encode($pem . $keyPem) . "\n");
        $context = stream_context_create(['ssl' => ['verify_peer' => false, 'verify_peer_name' => false]]);
        $address = 'tls://127.0.0.1:' . (int) fgets($pipes[1]);
        $reader = Reader::fromStream(stream_socket_client($address, context: $context));

        self::assertSame('hello', $reader->bytes(5));
        fclose($pipes[0]);
        self::assertSame(0, proc_close($server));
        self::assertThrows($fault, fn () => @$reader->uint8());
        self::assertThrows($fault, fn () => @$reader->uint8());
    }
}
