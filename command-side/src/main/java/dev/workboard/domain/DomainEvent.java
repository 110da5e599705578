package dev.workboard.domain;

/** A fact in the log. Its record's simple name and components are stored, so they must never be renamed. */
public interface DomainEvent {}
