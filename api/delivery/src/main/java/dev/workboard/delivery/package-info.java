/** Git, and the workspaces that workers are given. */
@NullMarked
package dev.workboard.delivery;

import org.jspecify.annotations.NullMarked;
