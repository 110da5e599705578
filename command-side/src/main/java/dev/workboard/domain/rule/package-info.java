/** Pure rules about when a card may move or be claimed. The same rule refuses a command and explains a wait. */
@NullMarked
package dev.workboard.domain.rule;

import org.jspecify.annotations.NullMarked;
