<?php

// What PHP 8.4 has added.

use Packed\Compile;

#[Compile]
class Hooked
{
    public int $double { get => $this->value * 2; }
    public int $checked = 0 { set => $value % 9 ? $value : throw new Exception('refused'); }
    public int $nested { get => (#[Compile] fn () => $this->value + 1)(); }
    public function __construct(public int $value { set => $value + 1; }, public private(set) int $fixed = 1) {}
    public function sum($n) { for ($i = $sum = 0; $i < $n; $i++) { $sum += $this->double + $this->nested; } return $this->checked = $sum; }
}
class Partly
{
    public int $sum { #[Compile] get { for ($i = $sum = 0; $i < 3; $i++) { $sum += $this->stored; } return $sum; } }
    public int $stored = 1 { #[Compile] get => $this->stored + 1; #[Compile] set => $value * 2; }
}
class Heir extends Partly { public int $stored = 2 { #[Compile] get => parent::$stored::get() + 1; } }
class Plain { public $value = 0; }

#[Compile] function fromOutside(Hooked $hooked) { $hooked->fixed = $hooked->double; }
#[Compile] function readLazy(Plain $plain) { return $plain->value++ + $plain->value; }
#[Compile] #[Deprecated('for good')] function retired($i) { return $i; }
#[Compile] function callRetired($i) { static $first = new Loud('static')->name . retired(1); return [$first, retired($i)]; }

return [
    'hooks' => fn ($i) => new Hooked($i)->sum(2),
    'marked hooks' => function ($i) { $object = $i % 2 ? new Heir() : new Partly(); $object->stored = $i; return $object->sum; },
    'asymmetric visibility' => fn ($i) => fromOutside(new Hooked($i)),
    'lazy objects' => fn ($i) => [
        readLazy(new Plain()),
        readLazy(new ReflectionClass(Plain::class)->newLazyGhost(function ($plain) use ($i) { $plain->value = $i; })),
        readLazy(new ReflectionClass(Plain::class)->newLazyProxy(fn () => new Plain())),
    ],
    'deprecation and static initialisers' => fn ($i) => callRetired($i),
];
