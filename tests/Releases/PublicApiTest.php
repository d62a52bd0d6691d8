<?php

declare(strict_types=1);

namespace Packed\Tests\Releases;

use PHPUnit\Framework\TestCase;

final class PublicApiTest extends TestCase
{
    public function testNothingThatWasReleasedIsRemovedOrChanged(): void
    {
        self::assertSame([], array_values(array_diff(self::released(), PublicApi::facts())));
    }

    public function testEveryAdditionIsRecorded(): void
    {
        $additions = array_values(array_diff(PublicApi::facts(), self::released()));
        self::assertSame([], $additions, 'Add these lines to public-api.txt');
    }

    private static function released(): array
    {
        return file(__DIR__ . '/public-api.txt', FILE_IGNORE_NEW_LINES);
    }
}
