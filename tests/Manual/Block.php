<?php

declare(strict_types=1);

namespace Packed\Tests\Manual;

/** A fenced block of a page. */
final class Block
{
    /**
     * @param ?string $output the `text` block that directly follows it
     * @param string $earlierCode what has to run first
     */
    public function __construct(
        public readonly string $language,
        public readonly string $code,
        public readonly ?string $output,
        public readonly string $earlierCode,
    ) {
    }
}
