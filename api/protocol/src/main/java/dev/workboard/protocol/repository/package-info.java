/** The operation that tells clients which repositories the server lands changes in. */
@NullMarked
package dev.workboard.protocol.repository;

import org.jspecify.annotations.NullMarked;
