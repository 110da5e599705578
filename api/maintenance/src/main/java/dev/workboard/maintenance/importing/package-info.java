/** Reads OpenClaw's database, JSON exports and CSV files into one import. */
@NullMarked
package dev.workboard.maintenance.importing;

import org.jspecify.annotations.NullMarked;
