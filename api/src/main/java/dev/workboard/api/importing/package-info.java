/** Reads OpenClaw's database, JSON exports and CSV files into one import. */
@NullMarked
package dev.workboard.api.importing;

import org.jspecify.annotations.NullMarked;
