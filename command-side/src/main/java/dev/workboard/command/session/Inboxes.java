package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.dashboard.Seat;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.session.Message;
import java.util.List;

/** What happens to a session's inbox. */
public final class Inboxes {
    private static final int MOST_PROMPTS = 100;

    private Inboxes() {}

    public record Leave(Seat seat, Message message) implements Command<Boolean> {
        @Override
        public Boolean run(Call call) {
            seat.require(call);
            if (message.kind() == Message.Kind.PROMPT
                    && call.conversations().inbox(seat.sessionKey()).stream()
                                    .filter(letter ->
                                            !letter.taken() && letter.message().kind() == Message.Kind.PROMPT)
                                    .count()
                            >= MOST_PROMPTS) {
                throw Refusal.invalid(MOST_PROMPTS
                        + " prompts are waiting for the agent already. Send this one when it has read them.");
            }
            call.conversations().add(seat.sessionKey(), message);
            return true;
        }
    }

    public record Take(Seat seat) implements Command<List<Message>> {
        @Override
        public List<Message> run(Call call) {
            seat.require(call);
            return call.conversations().take(seat.sessionKey());
        }
    }

    /** The dashboard stays. */
    public record Clear(String sessionKey) implements Command<Boolean> {
        @Override
        public Boolean run(Call call) {
            call.conversations().clear(sessionKey);
            return true;
        }
    }
}
