package dev.workboard.domain;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks text in an event that a person or an agent wrote, and that a redaction therefore erases. Every text component
 * of an event, at any depth, is marked {@code FreeText}, {@link Retained} or {@link BlobHash}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface FreeText {}
