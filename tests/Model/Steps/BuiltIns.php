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
        $takesReference = $this->dice->chance(70);
        $real = $this->dice->pick([
            static fn ($view) => array_walk($view, static fn (&$value) => $value = 1),
            static fn ($view) => mb_convert_variables('UTF-8', 'ISO-8859-1', $view),
        ]);
        $this->referee->check(
            $takesReference ? 'by reference' : 'in a list',
            [$view],
            static fn () => Refusal::unless(!$takesReference, \Error::class),
            $takesReference ? $real : static function ($view): void {
                $list = [$view];
                array_walk_recursive($list, static fn (&$value) => $value = 1);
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
