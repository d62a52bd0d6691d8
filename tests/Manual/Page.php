<?php

declare(strict_types=1);

namespace Packed\Tests\Manual;

/** A page of docs/, or one for readers in the root folder. */
final class Page
{
    public const ROOT = __DIR__ . '/../..';

    /** The page whose examples build on each other. */
    private const ONE_PROGRAM = 'docs/tutorial.md';
    /** The page whose examples need the files that its `sh` blocks build. */
    private const BUILDS_FILES = 'docs/webassembly.md';
    private const FENCED = '~^ *```(?<language>\w*)\n(?<code>.*?)^ *```$(?:\n\n```text\n(?<output>.*?)^```$)?~ms';

    private readonly string $text;

    public function __construct(public readonly string $path)
    {
        $this->text = str_replace("\r\n", "\n", file_get_contents($path));
    }

    /** @return iterable<string, Page> by path from the project's root */
    public static function all(): iterable
    {
        $inRoot = array_map(fn (string $name) => self::ROOT . "/$name.md", ['README', 'CONTRIBUTING', 'SECURITY']);
        foreach ([...$inRoot, ...glob(self::ROOT . '/docs/*.md')] as $path) {
            yield substr($path, strlen(self::ROOT) + 1) => new self($path);
        }
    }

    /** @return iterable<string, Block> those of all pages, by path and line */
    public static function allBlocks(): iterable
    {
        foreach (self::all() as $name => $page) {
            preg_match_all(self::FENCED, $page->text, $matches, PREG_SET_ORDER | PREG_OFFSET_CAPTURE);
            $earlier = '';
            foreach ($matches as $match) {
                [$language, $code] = [$match['language'][0], $match['code'][0]];
                $line = substr_count($page->text, "\n", 0, $match[0][1]) + 1;
                yield "$name:$line" => new Block($language, $code, $match['output'][0] ?? null, $earlier);
                $earlier .= $name === self::ONE_PROGRAM && $language === 'php' ? $code : '';
                $earlier .= $name === self::BUILDS_FILES && $language === 'sh' ? self::runningInNewFolder($code) : '';
            }
        }
    }

    /** PHP code that runs shell commands, and stays in their folder. */
    private static function runningInNewFolder(string $commands): string
    {
        return '
            mkdir($folder = sys_get_temp_dir() . "/packed-manual-" . getmypid());
            chdir($folder);
            register_shutdown_function(static fn () => array_map(unlink(...), glob("$folder/*")) && rmdir($folder));
            system(' . var_export($commands, true) . ');
        ';
    }

    /** @return list<string> the targets of the links that have no scheme */
    public function relativeLinks(): array
    {
        $withoutCode = preg_replace('~`[^`\n]*`~', '', $this->prose());
        preg_match_all('~(?|\]\(([^)\s]+)|^\[[^]]+\]: +(\S+))~m', $withoutCode, $links);
        return array_values(preg_grep('~^[a-z]+:~', $links[1], PREG_GREP_INVERT));
    }

    /** @return list<string> those that GitHub gives to the headings */
    public function anchors(): array
    {
        preg_match_all('~^#+ (.+)$~m', strtolower($this->prose()), $headings);
        return preg_replace(['~[^\w -]~u', '~ ~'], ['', '-'], $headings[1]);
    }

    private function prose(): string
    {
        return preg_replace(self::FENCED, '', $this->text);
    }
}
