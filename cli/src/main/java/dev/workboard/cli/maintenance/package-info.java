/** The commands that work on a data folder's files: import, export, backup, restore, verify and rebuild. */
@NullMarked
package dev.workboard.cli.maintenance;

import org.jspecify.annotations.NullMarked;
