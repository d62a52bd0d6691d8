<?php

declare(strict_types=1);

namespace Packed\Reference;

/** The comment on a declaration in the stubs. */
final class Docblock
{
    public readonly string $summary;

    /** @var list<string> each on one line, without its "@" */
    private readonly array $tags;

    public function __construct(string|false $comment)
    {
        $text = (string) preg_replace('~(\s*\n\s*\*?)+\s*~', ' ', substr((string) $comment, 3, -2));
        $parts = array_map(trim(...), explode(' @', " $text"));
        $this->summary = array_shift($parts);
        $this->tags = $parts;
    }

    /** What follows the tag `$name`, up to `$variable` if one is given. */
    public function tag(string $name, string $variable = ''): ?string
    {
        $end = $variable === '' ? '$' : preg_quote(" \$$variable") . '\b';
        foreach ($this->tags as $tag) {
            if (preg_match("~^$name (.+?)$end~", $tag, $match) === 1) {
                return $match[1];
            }
        }
        return null;
    }
}
