<?php

declare(strict_types=1);

namespace Packed\Bench;

enum Jit: string
{
    case Off = 'off';
    case On = 'on';

    /**
     * Opcache is on either way, as in production, and the JIT keeps its default thresholds.
     *
     * @return array<string, string>
     */
    public function settings(): array
    {
        return [
            'opcache.enable' => '1',
            'opcache.enable_cli' => '1',
            'opcache.file_update_protection' => '0',
            'opcache.jit' => $this === self::On ? 'tracing' : 'disable',
            'opcache.jit_buffer_size' => '64M',
        ];
    }

    /** The mode that this process really runs in. */
    public static function current(): self
    {
        $status = function_exists('opcache_get_status') ? opcache_get_status(false) : false;
        $jit = $status === false ? null : $status['jit'] ?? null;
        return is_array($jit) && $jit['on'] === true ? self::On : self::Off;
    }
}
