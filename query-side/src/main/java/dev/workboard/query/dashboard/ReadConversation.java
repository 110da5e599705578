package dev.workboard.query.dashboard;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.session.Canvas;
import dev.workboard.domain.session.Message;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.table.SideTables;
import java.util.List;

/** What Workboard itself holds of a session's conversation: its inbox, and the widgets shown in it. */
public record ReadConversation(String sessionKey) implements Query<ReadConversation.Conversation> {
    /** {@code taken} says whether the agent has fetched the message. */
    public record InboxMessage(@JsonUnwrapped Message message, boolean taken) {}

    public record Conversation(List<InboxMessage> inbox, List<Canvas> canvases) {}

    @Override
    public ReadConversation.Conversation run(Lookup views) {
        return SideTables.read(
                views.log(),
                tables -> new Conversation(
                        tables.conversations().inbox(sessionKey).stream()
                                .map(letter -> new InboxMessage(letter.message(), letter.taken()))
                                .toList(),
                        tables.conversations().canvases(sessionKey)));
    }
}
