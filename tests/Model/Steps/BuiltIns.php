<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Twins\View;

/** PHP's own functions that take an object, and reach for its property table. */
final class BuiltIns extends Family
{
    #[Step(3)]
    public function read(View $view): void
    {
        $this->referee->check(
            'http_build_query',
            [$view],
            static fn (View $view) => @http_build_query(self::plain($view)),
            static fn (object $view) => @http_build_query($view),
        );
    }

    #[Step(2)]
    public function write(View $view): void
    {
        $walks = $this->dice->chance(50);
        $this->referee->check(
            $walks ? 'array_walk' : 'array_walk_recursive',
            [$view],
            static fn () => Refusal::unless(!$walks, \Error::class),
            static function ($view) use ($walks): void {
                $list = [$view];
                $change = static fn (&$value) => $value = 1;
                // PHP 8.6 deprecates walking an object.
                $walks ? @array_walk($view, $change) : array_walk_recursive($list, $change);
            },
        );
    }

    private static function plain(mixed $value): mixed
    {
        if (!$value instanceof View) {
            return $value;
        }
        $keys = $value->keys();
        return array_combine($keys, array_map(self::plain(...), array_map($value->get(...), $keys)));
    }
}
