package dev.workboard.table;

import dev.workboard.log.EventLog;
import dev.workboard.sql.Sql;
import java.util.function.Function;

/** Reaches the tables beside the log through one connection. */
public record SideTables(Sql sql) {
    /** Reads on one of the log's read connections, so it sees what has been committed. */
    public static <T> T read(EventLog log, Function<SideTables, T> query) {
        return log.readSql(sql -> query.apply(new SideTables(sql)));
    }

    public SessionTable sessions() {
        return new SessionTable(sql);
    }

    public ConversationTable conversations() {
        return new ConversationTable(sql);
    }

    public RunNodeTable runNodes() {
        return new RunNodeTable(sql);
    }

    public ProcessorPositionTable processorPositions() {
        return new ProcessorPositionTable(sql);
    }

    public RequestTable requests() {
        return new RequestTable(sql);
    }

    public KeyTable keys() {
        return new KeyTable(sql);
    }

    public RunnerRunTable runnerRuns() {
        return new RunnerRunTable(sql);
    }
}
