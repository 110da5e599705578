/** Works with a team's forge: a change lands through a pull request, and a labelled issue becomes a card. */
@NullMarked
package dev.workboard.forge;

import org.jspecify.annotations.NullMarked;
