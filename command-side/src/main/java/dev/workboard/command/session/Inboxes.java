package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.session.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that change a session's inbox. */
public final class Inboxes {
    private static final int MOST_PROMPTS = 100;

    private Inboxes() {}

    public record Leave(SessionTarget target, Message message) implements Command<Boolean> {
        @Override
        public Boolean run(Call call) {
            target.require(call);
            if (message.kind() == Message.Kind.PROMPT
                    && call.conversations().inbox(target.sessionKey()).stream()
                                    .filter(item ->
                                            !item.taken() && item.message().kind() == Message.Kind.PROMPT)
                                    .count()
                            >= MOST_PROMPTS) {
                throw new Refusal(
                        Refusal.Reason.INBOX_FULL,
                        MOST_PROMPTS
                                + " prompts are waiting for the agent already. Send this one when it has read them.");
            }
            call.conversations().add(target.sessionKey(), message);
            return true;
        }
    }

    /** What was taken. {@code hasMore} is true if unread messages are left, and otherwise absent. */
    public record Taken(List<Message> messages, @Nullable Boolean hasMore) {}

    public record Take(SessionTarget target, long maxBytes) implements Command<Taken> {
        @Override
        public Taken run(Call call) {
            target.require(call);
            List<Message> messages = call.conversations().take(target.sessionKey(), maxBytes);
            return new Taken(
                    messages,
                    call.conversations().inbox(target.sessionKey()).stream().anyMatch(item -> !item.taken())
                            ? true
                            : null);
        }
    }

    /** Empties the inbox and forgets the widgets shown in the conversation. The dashboard stays. */
    public record Clear(String sessionKey) implements Command<Boolean> {
        @Override
        public Boolean run(Call call) {
            call.conversations().clear(sessionKey);
            return true;
        }
    }
}
