package dev.workboard.domain.notification;

/** A place in the order of notifications: by time, then sequence, then id. */
public record Cursor(long at, long sequence, String id) {}
