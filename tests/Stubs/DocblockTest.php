<?php

declare(strict_types=1);

namespace Packed\Tests\Stubs;

use PHPUnit\Framework\TestCase;

/** The types that the stubs give PHPStan are checked by scripts/lint, with usage.php. */
final class DocblockTest extends TestCase
{
    public function testEveryMethodHasASummary(): void
    {
        $stubs = implode(array_map(file_get_contents(...), glob(__DIR__ . '/../../stubs/*.stub.php')));
        preg_match_all('~(/\*\*(?:(?!\*/).)*\*/)?\s*public (?:static )?function (\w+)~s', $stubs, $methods);
        $withoutSummary = preg_grep('~^/\*\*[\s*]+[A-Z]~', $methods[1], PREG_GREP_INVERT);

        $this->assertNotEmpty($methods[2]);
        $this->assertSame([], array_intersect_key($methods[2], $withoutSummary));
    }
}
