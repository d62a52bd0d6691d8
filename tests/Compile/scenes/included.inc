<?php

$b += $a;
$made = $this->own;
return $a % 9 ? debug_backtrace(2, 2) : throw new Exception('in a file');
