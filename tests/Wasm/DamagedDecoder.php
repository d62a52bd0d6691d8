<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Tests\Support\Dice;
use Packed\Wasm\Exports;
use Packed\Wasm\Module;
use Packed\Wasm\Trap;

/** The worker of DamagedInputTest: one of the decoders in bench/decoders, and damaged copies of its small input. */
final class DamagedDecoder
{
    public const NAMES = ['lz4', 'zstd', 'jpeg', 'png'];

    // Small, so that an image with a damaged size is soon refused.
    private const MAX_MEMORY = 2 << 20;
    private const CAPACITY = 64 << 10;

    private readonly Module $module;
    private readonly string $good;
    private readonly Dice $dice;
    private Exports $exports;
    private int $input;
    private int $output;

    private function __construct(string $folder, string $name)
    {
        $this->module = Module::load("$folder/$name.wasm");
        $this->good = file_get_contents("$folder/small.$name");
        $this->dice = Dice::named($name);
        $this->restart();
    }

    /** Ten rounds of 250 inputs for each decoder. Growth counts from the end of the second. */
    public static function report(string $folder): array
    {
        $decoders = array_combine(self::NAMES, array_map(static fn ($name) => new self($folder, $name), self::NAMES));
        // The first measurement takes memory itself.
        self::residentBytes();
        $outcomes = $good = array_fill_keys(self::NAMES, []);
        for ($round = 1; $round <= 10; $round++) {
            foreach ($decoders as $name => $decoder) {
                for ($i = 0; $i < 250; $i++) {
                    $outcome = $decoder->decodeDamaged();
                    $outcomes[$name][$outcome] = ($outcomes[$name][$outcome] ?? 0) + 1;
                }
                $good[$name][$decoder->decodeGood()] = true;
                // A memory never shrinks, so only new instances make two measurements comparable.
                $decoder->restart();
            }
            if ($round === 2) {
                [$resident, $heap] = [self::residentBytes(), memory_get_usage()];
            }
        }
        return [
            'heapGrowth' => memory_get_usage() - $heap,
            'residentGrowth' => self::residentBytes() - $resident,
            'outcomes' => $outcomes,
            'good' => array_map(array_keys(...), $good),
        ];
    }

    private static function residentBytes(): int
    {
        preg_match('/^VmRSS:\s*(\d+) kB/m', file_get_contents('/proc/self/status'), $match);
        return $match[1] << 10;
    }

    private function restart(): void
    {
        $this->exports = $this->module->instantiate(maxMemory: self::MAX_MEMORY, timeout: 60.0)->exports;
        $this->input = $this->exports->malloc(self::CAPACITY);
        $this->output = $this->exports->malloc(self::CAPACITY);
    }

    /** Returns 'decoded', 'refused', or the kind of the trap. */
    private function decodeDamaged(): string
    {
        $bytes = $this->good;
        for ($count = $this->dice->between(1, 3); $count > 0; $count--) {
            $bytes = $this->damage($bytes);
        }
        // These decoders check their input well. An output outside the memory stands in for a bug in one.
        $output = $this->dice->chance(10) ? self::MAX_MEMORY : $this->output;
        try {
            return $this->decode($bytes, $output) < 0 ? 'refused' : 'decoded';
        } catch (Trap $trap) {
            $this->restart();
            return $trap->kind;
        }
    }

    /** Returns the checksum of the output. */
    private function decodeGood(): int
    {
        $size = $this->decode($this->good, $this->output);
        return hexdec(hash('adler32', $this->exports->memory->bytes($this->output, $size)));
    }

    private function decode(string $bytes, int $output): int
    {
        $this->exports->memory->setBytes($this->input, $bytes);
        return $this->exports->decode($this->input, strlen($bytes), $output, self::CAPACITY);
    }

    private function damage(string $bytes): string
    {
        $dice = $this->dice;
        // Sizes and tables are near the start.
        $at = $dice->between(0, min(strlen($bytes), $dice->pick([40, 600, PHP_INT_MAX, PHP_INT_MAX])));
        $length = $dice->between(1, 8);
        return match ($dice->between(1, 8)) {
            1 => substr($bytes, 0, $at),
            2 => substr_replace($bytes, '', $at, $length),
            3 => substr_replace($bytes, $dice->bytes($length), $at, 0),
            4 => substr_replace($bytes, str_repeat($dice->pick(["\0", "\x7f", "\xff"]), $length), $at, $length),
            default => substr_replace($bytes, substr($bytes, $at, 1) ^ chr(1 << $dice->between(0, 7)), $at, 1),
        };
    }
}
