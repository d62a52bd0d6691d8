<?php

/** @generate-class-entries */

namespace Packed;

/** A byte order. The default is Little on every host. */
enum Endian
{
    case Little;
    case Big;
}
