<?php

// Whole jobs in libraries from Packagist: unchanged with packed.compile=all, and with every function marked.

declare(strict_types=1);

namespace Packed\Bench\LibraryPackages;

use BaconQrCode\Common\ErrorCorrectionLevel;
use BaconQrCode\Encoder\Encoder;
use CBOR\Decoder;
use CBOR\StringStream;
use Closure;
use Google\Protobuf\Type;
use JsonMachine\JsonMachine;
use MaxMind\Db\Reader;
use Packed\Bench\Accelerated;
use Packed\Bench\CityDatabase;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Orders;
use Packed\Bench\Packages;
use Packed\Bench\Scratch;
use Packed\Bench\Suite;
use ParagonIE_Sodium_Compat as Sodium;
use phpseclib3\Crypt\AES;

const NEVER_SLOWER = 0.97;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    yield 'LibraryPackageAes' => job('phpseclib encrypts and decrypts 64 KB with AES, in code from eval()', aes(...));
    yield 'LibraryPackageCbor' => job('cbor-php decodes 50 orders', cbor(...));
    yield 'LibraryPackageChacha' => job('sodium_compat seals and opens four messages of 2 KB', chacha(...));
    yield 'LibraryPackageJson' => job('JSON Machine streams 250 orders', json(...));
    yield 'LibraryPackageMaxmind' => job("MaxMind's reader looks up 100 addresses", maxmind(...));
    yield 'LibraryPackageProtobuf' => job("Google's protobuf parses and writes 20 messages", protobuf(...));
    yield 'LibraryPackageQr' => job('BaconQrCode encodes a link', qr(...));
    yield 'LibraryPackageX25519' => job('sodium_compat agrees on a key', x25519(...));
}

/** @param Closure(): Closure $prepare gives the job */
function job(string $title, Closure $prepare): Suite
{
    $run = static fn (Closure $job) => $job();
    $on = static fn (bool $isMarked) => static function () use ($isMarked, $prepare): Closure {
        require_once Packages::autoloader($isMarked);
        return $prepare();
    };
    return new Suite($title, 1, [
        new Loop('stock', $run, $on(false), ini: Loop::STOCK + Loop::NO_COMPILER),
        new Loop(Suite::OURS, $run, $on(false), ini: Loop::COMPILE_ALL),
        new Loop('marked', $run, $on(true)),
    ], [
        Goal::speedup(NEVER_SLOWER, over: 'stock'),
        Goal::speedup(NEVER_SLOWER, over: 'stock', case: 'marked'),
    ], checksum: Accelerated::digest(...), warmUp: Accelerated::LIBRARY_WARM_UP);
}

function bytes(int $count): string
{
    return implode(array_map(static fn () => chr(mt_rand(0, 255)), range(1, $count)));
}

function aes(): Closure
{
    mt_srand(9);
    $aes = new AES('cbc');
    $aes->setPreferredEngine('Eval');
    $aes->setKey(bytes(16));
    $aes->setIV(bytes(16));
    $text = bytes(65536);
    return static function () use ($aes, $text): array {
        $sealed = $aes->encrypt($text);
        return [$sealed, $aes->decrypt($sealed) === $text];
    };
}

function cbor(): Closure
{
    $messages = array_map(Orders::toCbor(...), Orders::random(50, seed: 2));
    $decoder = Decoder::create();
    return static function () use ($messages, $decoder): array {
        $out = [];
        foreach ($messages as $message) {
            $out[] = $decoder->decode(StringStream::create($message))->normalize();
        }
        return $out;
    };
}

function chacha(): Closure
{
    mt_srand(7);
    Sodium::$disableFallbackForUnitTests = true;
    [$key, $nonce, $messages] = [bytes(32), bytes(12), array_map(bytes(...), [2048, 2000, 2100, 1999])];
    return static function () use ($key, $nonce, $messages): array {
        $out = [];
        foreach ($messages as $message) {
            $out[] = $sealed = Sodium::crypto_aead_chacha20poly1305_ietf_encrypt($message, 'head', $nonce, $key);
            $out[] = Sodium::crypto_aead_chacha20poly1305_ietf_decrypt($sealed, 'head', $nonce, $key);
        }
        return $out;
    };
}

function json(): Closure
{
    $json = json_encode(Orders::random(250, seed: 3));
    return static function () use ($json): array {
        $out = [];
        foreach (JsonMachine::fromString($json) as $record) {
            $out[] = $record;
        }
        return $out;
    };
}

function maxmind(): Closure
{
    $database = new CityDatabase();
    $addresses = $database->addresses;
    $reader = new Reader(Scratch::file($database->bytes));
    return static function () use ($reader, $addresses): array {
        $out = [];
        foreach ($addresses as $address) {
            $out[] = $reader->get($address);
        }
        return $out;
    };
}

/** Type and its fields are classes from protoc that ship with the library. */
function protobuf(): Closure
{
    $messages = Orders::protobufTypes(20, seed: 5);
    return static function () use ($messages): array {
        $out = [];
        foreach ($messages as $bytes) {
            $message = new Type();
            $message->mergeFromString($bytes);
            $isSame = $message->serializeToString() === $bytes;
            $out[] = [$message->getName(), $message->getFields()[3]->getNumber(), $isSame];
        }
        return $out;
    };
}

function qr(): Closure
{
    $link = 'otpauth://totp/Example%20Shop:alice@example.com?secret=JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP'
        . '&issuer=Example%20Shop&digits=6&period=30';
    return static fn (): string => (string) Encoder::encode($link, ErrorCorrectionLevel::M())->getMatrix();
}

function x25519(): Closure
{
    mt_srand(8);
    Sodium::$disableFallbackForUnitTests = true;
    [$secret, $public] = [bytes(32), bytes(31) . "\x11"];
    return static fn (): string => Sodium::crypto_scalarmult($secret, $public);
}
