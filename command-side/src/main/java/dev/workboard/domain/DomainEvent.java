package dev.workboard.domain;

/** A fact in the log. Its record's components are stored, so any change to them needs a new version in {@code EventTypes}. */
public interface DomainEvent {}
