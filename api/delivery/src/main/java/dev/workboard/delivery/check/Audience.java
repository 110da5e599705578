package dev.workboard.delivery.check;

/** Whom a setup is run for. In a sandbox each has a package cache of its own, so that no worker can change what a check installs. */
enum Audience {
    CHECKS,
    WORKERS
}
