package dev.workboard.protocol.catalog;

/**
 * Operations that need more than to send commands and ask queries. The class declares them with its own methods as their
 * handlers, and the {@link Catalog} is handed an instance that has the collaborators.
 */
public interface OperationGroup {}
