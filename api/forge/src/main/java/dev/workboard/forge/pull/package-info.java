/** Takes a card's pull request from its first push to its merge. */
@NullMarked
package dev.workboard.forge.pull;

import org.jspecify.annotations.NullMarked;
