<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

use Packed\Tests\Support\Server;

/** @group children */
final class ImageUploadTest extends ExampleTestCase
{
    private const EXAMPLE = __DIR__ . '/../../examples/image-upload';
    private const GOOD = [200, ['width' => 2, 'height' => 3, 'colour' => '#804020']];

    private static ?string $module = null;
    private Server $server;

    protected function setUp(): void
    {
        parent::setUp();
        $script = $this->file('index.php', file_get_contents(self::EXAMPLE . '/index.php'));
        $this->server = new Server($script, ['upload_max_filesize' => '1M', 'memory_limit' => '128M']);
    }

    protected function tearDown(): void
    {
        unset($this->server);
        parent::tearDown();
    }

    public function testBothFormatsAreDecoded(): void
    {
        $this->build();
        $this->assertSame(self::GOOD, $this->post(self::goodPng()));
        $this->assertSame([200, ['width' => 5, 'height' => 7, 'colour' => '#909090']], $this->post(self::jpeg(5, 7)));
    }

    public function testBadImagesAreRefusedAndTheWorkerGoesOn(): void
    {
        $this->build();
        $uploads = [
            ['', 'Image not of any known type, or corrupt'],
            ['<?php echo 1;', 'Image not of any known type, or corrupt'],
            [substr(self::goodPng(), 0, 45), 'Corrupt PNG'],
            [self::png(100, 100, 'too few pixels'), 'Corrupt PNG'],
            [self::png(10_000, 10_000, ''), 'Corrupt or too large'],
            [self::jpeg(20_000, 20_000), 'Out of memory'],
        ];
        foreach ($uploads as [$bytes, $error]) {
            $this->assertSame([422, ['error' => $error]], $this->post($bytes));
            $this->assertSame(self::GOOD, $this->post(self::goodPng()));
        }
    }

    public function testAnythingButOneSmallFileIsRefused(): void
    {
        $this->assertStringContainsString('Post one file', $this->server->get());
        $this->assertSame(400, $this->post(self::goodPng(), 'other')[0]);
        $this->assertSame(400, $this->post(self::goodPng(), 'image[]')[0]);
        $this->assertSame(413, $this->post(str_repeat('x', 2 << 20))[0]);
    }

    public function testAMissingOrDamagedModuleIsTheServersFault(): void
    {
        $this->assertSame(503, $this->post(self::goodPng())[0]);
        $this->file('image.wasm', 'not a module');
        $this->assertSame(503, $this->post(self::goodPng())[0]);
    }

    /** No image is known to make stb_image trap, so a stand-in does. */
    public function testADecoderThatTrapsCostsOnlyThatUpload(): void
    {
        $this->file('image.wat', '(module (memory (export "memory") 1)
            (func (export "malloc") (param i32) (result i32) (i32.const 16))
            (func (export "decode") (param i32 i32) (result i32) (i32.load (i32.const -4))))');
        $this->shell('wat2wasm image.wat');
        $this->assertSame([422, ['error' => 'The image cannot be decoded']], $this->post(self::goodPng()));
        $this->build();
        $this->assertSame(self::GOOD, $this->post(self::goodPng()));
    }

    /** With the command in the source's comment. */
    private function build(): void
    {
        if (self::$module === null) {
            $source = file_get_contents(self::EXAMPLE . '/image.c');
            $this->file('image.c', $source);
            $this->assertSame(1, preg_match('/^ \* +(clang .*)\\\\\n \*(.*)/m', $source, $lines));
            $this->shell($lines[1] . $lines[2]);
            self::$module = file_get_contents("$this->folder/image.wasm");
        }
        $this->file('image.wasm', self::$module);
    }

    private function post(string $bytes, string $field = 'image'): array
    {
        $part = "Content-Disposition: form-data; name=\"$field\"; filename=\"upload\"";
        $stream = fopen($this->server->address, 'r', false, stream_context_create(['http' => [
            'method' => 'POST',
            'header' => 'Content-Type: multipart/form-data; boundary=boundary',
            'content' => "--boundary\r\n$part\r\n\r\n$bytes\r\n--boundary--\r\n",
            'ignore_errors' => true,
        ]]));
        $status = (int) explode(' ', stream_get_meta_data($stream)['wrapper_data'][0])[1];
        return [$status, json_decode(stream_get_contents($stream), true)];
    }

    private static function goodPng(): string
    {
        return self::png(2, 3, str_repeat("\0" . "\xff\x40\x00" . "\x01\x40\x40", 3));
    }

    /** @param string $rows each a byte for its filter, and then RGB */
    private static function png(int $width, int $height, string $rows): string
    {
        $chunk = static fn (string $type, string $data) => pack('N', strlen($data)) . $type . $data
            . pack('N', crc32($type . $data));
        return "\x89PNG\r\n\x1a\n" . $chunk('IHDR', pack('NNC5', $width, $height, 8, 2, 0, 0, 0))
            . $chunk('IDAT', gzcompress($rows)) . $chunk('IEND', '');
    }

    /** One grey block. Its only coefficient is 1 * 128, which adds 128 / 8 to the middle grey. */
    private static function jpeg(int $width, int $height): string
    {
        $segment = static fn (int $marker, string $data) => pack('CCn', 0xff, $marker, 2 + strlen($data)) . $data;
        $oneCode = "\1" . str_repeat("\0", 15);
        return "\xff\xd8" . $segment(0xdb, "\0" . str_repeat("\x80", 64))
            . $segment(0xc0, pack('CnnC4', 8, $height, $width, 1, 1, 0x11, 0))
            . $segment(0xc4, "\x00$oneCode\1") . $segment(0xc4, "\x10$oneCode\0")
            . $segment(0xda, "\1\1\0\0\x3f\0") . chr(0b010_11111) . "\xff\xd9";
    }
}
