<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\Layout;
use PHPUnit\Framework\TestCase;

final class AssignmentTest extends TestCase
{
    public function testALargeValueIsWrittenWhole(): void
    {
        $page = Layout::parse('struct Page { char text[1000]; uint8_t after; };')->new(['after' => 1]);
        $page->text = str_repeat('x', 999);
        self::assertSame(str_repeat('x', 999) . "\0\1", $page->toBytes());
    }

    public function testTheValueOfAnAssignmentMayComeFromAReference(): void
    {
        $tag = Layout::parse('struct Tag { char name[2]; };')->new();
        $names = ['ab'];
        $name = &$names[0];
        $result = $tag->name = $name;
        $name = 'cd';
        self::assertSame(['ab', 'ab', ['cd']], [$result, $tag->name, $names]);
    }
}
