/** The commands for everyday work: they create, find, claim and complete cards, and sum up boards. */
@NullMarked
package dev.workboard.cli.card;

import org.jspecify.annotations.NullMarked;
