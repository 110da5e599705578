package dev.workboard.command;

import dev.workboard.sql.Sql;
import org.axonframework.common.transaction.Transaction;
import org.axonframework.common.transaction.TransactionManager;

/** Makes each of Axon's transactions a savepoint inside the group's real one. */
final class Savepoints implements TransactionManager, Transaction {
    private final Sql sql;

    Savepoints(Sql sql) {
        this.sql = sql;
    }

    @Override
    public Transaction startTransaction() {
        sql.beginStep();
        return this;
    }

    @Override
    public void commit() {
        sql.endStep(true);
    }

    @Override
    public void rollback() {
        sql.endStep(false);
    }
}
