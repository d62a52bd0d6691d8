<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

// phpcs:disable PSR1.Methods.CamelCapsMethodName -- PHP names the methods of a wrapper.

/** A stream that gives one piece to each read. A closure among the pieces is called for its result. */
final class ScriptedStream
{
    public $context;
    private array $pieces;
    private int $next = 0;

    public static function open(array $pieces)
    {
        if (!in_array('scripted', stream_get_wrappers(), true)) {
            stream_wrapper_register('scripted', self::class);
        }
        return fopen('scripted://', 'r', false, stream_context_create(['scripted' => ['pieces' => $pieces]]));
    }

    public function stream_open(): bool
    {
        $this->pieces = stream_context_get_options($this->context)['scripted']['pieces'];
        return true;
    }

    public function stream_read(): string|false
    {
        $piece = $this->pieces[$this->next++] ?? '';
        return $piece instanceof \Closure ? $piece() : $piece;
    }

    public function stream_eof(): bool
    {
        return $this->next >= count($this->pieces);
    }
}
