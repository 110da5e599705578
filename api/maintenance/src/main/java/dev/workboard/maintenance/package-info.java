/**
 * Work on a data folder as a whole: export, verify, back up, rebuild and restore. All but the last two may run beside a
 * server.
 */
@NullMarked
package dev.workboard.maintenance;

import org.jspecify.annotations.NullMarked;
