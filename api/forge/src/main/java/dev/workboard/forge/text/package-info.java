/** What Workboard writes on a forge. */
@NullMarked
package dev.workboard.forge.text;

import org.jspecify.annotations.NullMarked;
