<?php

declare(strict_types=1);

namespace Packed\Tests\Manual;

use PHPUnit\Framework\TestCase;

final class PageTest extends TestCase
{
    private const LANGUAGES = ['php', 'console', 'sh', 'neon', 'ebnf', 'dockerfile'];

    public function testRelativeLinksResolve(): void
    {
        $broken = [];
        foreach (Page::all() as $name => $page) {
            foreach ($page->relativeLinks() as $link) {
                if (!self::resolves($link, $page)) {
                    $broken[] = "$name: $link";
                }
            }
        }
        $this->assertSame([], $broken);
    }

    public function testTheReadmeLinksToEveryPage(): void
    {
        $pages = iterator_to_array(Page::all());
        $unlisted = array_diff(array_keys($pages), ['README.md'], $pages['README.md']->relativeLinks());

        $this->assertSame([], $unlisted);
    }

    public function testNoExampleEscapesItsTest(): void
    {
        foreach (Page::allBlocks() as $place => $block) {
            $this->assertContains($block->language, self::LANGUAGES, "$place is not checked");
            $this->assertTrue($block->output === null || $block->language === 'php', "$place: output is not checked");
            if ($block->language === 'sh') {
                $call = '~\bpacked (dump|layout|stubs|explain|profile|--)~';
                $this->assertDoesNotMatchRegularExpression($call, $block->code, "$place must be a console block");
            }
        }
    }

    private static function resolves(string $link, Page $from): bool
    {
        [$file, $anchor] = explode('#', $link, 2) + [1 => null];
        $path = $file === '' ? $from->path : dirname($from->path) . "/$file";

        return $anchor === null
            ? file_exists($path)
            : is_file($path) && in_array($anchor, (new Page($path))->anchors(), true);
    }
}
