/** Signed receipts of landed changes, and the audit of a branch against them. */
@NullMarked
package dev.workboard.delivery.receipt;

import org.jspecify.annotations.NullMarked;
