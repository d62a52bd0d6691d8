<?php

declare(strict_types=1);

namespace Packed\Bench;

use Packed\Wasm\Exports;
use Packed\Wasm\Module;

/** An instance of one of the modules that scripts/lib/decoders.sh builds, with its large input in its memory. */
final class WasmDecoder
{
    /** Of the output, as in the workers of the peers. */
    private const CAPACITY = 16 << 20;

    private static string|MissingPeer|null $folder = null;

    private readonly Exports $exports;
    private readonly int $input;
    private readonly int $size;
    private readonly int $output;
    private int $written = 0;

    /** @throws MissingPeer */
    public function __construct(string $name)
    {
        $bytes = (string) file_get_contents(self::path("large.$name"));
        $this->exports = Module::load(self::path("$name.wasm"))->instantiate()->exports;
        $this->size = strlen($bytes);
        $this->input = $this->exports->malloc($this->size);
        $this->output = $this->exports->malloc(self::CAPACITY);
        $this->exports->memory->setBytes($this->input, $bytes);
    }

    /**
     * Of a module, an input or the native program. The first use builds them all in the cache folder.
     *
     * @throws MissingPeer
     */
    public static function path(string $file): string
    {
        self::$folder ??= getenv('PACKED_DECODERS_DIR') ?: self::build();
        return is_string(self::$folder) ? self::$folder . "/$file" : throw self::$folder;
    }

    /** Returns the nanoseconds that it took. */
    public function decode(): int
    {
        $start = hrtime(true);
        $this->written = $this->exports->decode($this->input, $this->size, $this->output, self::CAPACITY);
        return hrtime(true) - $start;
    }

    public function checksum(): int
    {
        return (int) hexdec(hash('adler32', $this->exports->memory->bytes($this->output, $this->written)));
    }

    private static function build(): string|MissingPeer
    {
        $script = 'for part in common debian decoders; do source "$1/$part.sh"; done; decoders_dir';
        $command = ['bash', '-c', $script, 'bench', dirname(__DIR__, 2) . '/scripts/lib'];
        $folder = exec(implode(' ', array_map(escapeshellarg(...), $command)), result_code: $status);
        return $status === 0
            ? (string) $folder
            : new MissingPeer("needs Debian's sources, and the packages that scripts/test installs");
    }
}
