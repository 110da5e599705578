package dev.workboard.domain;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the SHA-256 by which an event refers to a blob. A redaction removes it; otherwise the same bytes, stored again
 * later, would bring the erased content back.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface BlobHash {}
