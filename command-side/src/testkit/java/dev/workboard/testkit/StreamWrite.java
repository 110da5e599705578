package dev.workboard.testkit;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.StreamType;
import dev.workboard.log.Streams;
import dev.workboard.log.Write;
import java.util.List;

/** The events that one stream gains at once: a piece of a test's history, or what a test expects of a command. */
public record StreamWrite<E extends DomainEvent>(StreamType<?, E> type, String id, List<E> events)
        implements Command<Boolean> {

    /** Appends the events as they are. No rule is asked, but the guard tables follow. */
    @Override
    public Boolean run(Call call) {
        call.write(type, id, events);
        return true;
    }

    static StreamWrite<?> of(Write write) {
        return typed(Streams.typeOf(write.stream()), write);
    }

    private static <E extends DomainEvent> StreamWrite<E> typed(StreamType<?, E> type, Write write) {
        return new StreamWrite<>(
                type,
                type.idOf(write.stream()),
                write.events().stream().map(type.events()::cast).toList());
    }

    @Override
    public String toString() {
        return type.stream(id) + " " + events;
    }
}
