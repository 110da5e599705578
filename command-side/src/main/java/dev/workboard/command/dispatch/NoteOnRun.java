package dev.workboard.command.dispatch;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.card.AgentSession;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardEvent;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.WorkEvent;
import java.util.function.Function;

/** Records what the server learns of a run while it goes on. Nothing is written once the run has lost its card. */
public record NoteOnRun(RunClaim claim, Function<Card, CardEvent> note) implements Command<Boolean> {
    /** Renews the claim of a run that shows life. */
    public static NoteOnRun alive(RunClaim claim, long now) {
        return new NoteOnRun(
                claim,
                card -> new WorkEvent.ClaimRenewed(
                        now + requireNonNull(card.claim()).ttlMs()));
    }

    public static NoteOnRun session(RunClaim claim, AgentSession session) {
        return new NoteOnRun(claim, card -> new RunEvent.AgentSessionBegun(session));
    }

    @Override
    public Boolean run(Call call) {
        return claim.card(call)
                .map(card -> CardWrite.of(call, card).add(note.apply(card)).commit())
                .isPresent();
    }
}
