package dev.workboard.testkit;

import dev.workboard.command.Command;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.WorkEvent.CardClaimed;
import dev.workboard.log.LogTables;
import dev.workboard.log.Write;
import java.util.List;

/**
 * The fixture for a rule: given events, when a command, then exactly these events or this refusal.
 *
 * <pre>{@code
 * CardId card = givenCard("Fix the login page", Status.BLOCKED);
 * when(new UnblockCard(Target.of(card))).then(on(card, new CardUnblocked(), moved(Status.BLOCKED, Status.TODO)));
 * }</pre>
 *
 * <p>The command runs through the real writer, and its events are read back from the log.
 */
public abstract class RuleFixture extends GivenEvents {
    private List<String> newIds = List.of();

    protected final <R> Decision<R> when(Command<R> command) {
        return when(TestStore.OPERATOR, command);
    }

    protected final <R> Decision<R> when(Actor actor, Command<R> command) {
        long before = store.log.read(LogTables::head).position();
        store.takeDrawnIds();
        R answer = null;
        Refusal refusal = null;
        try {
            answer = store.run(command, actor);
        } catch (Refusal refused) {
            refusal = refused;
        }
        newIds = store.takeDrawnIds();
        List<Write> writes = store.log.read(log -> log.writesAfter(before, 10_000));
        return new Decision<>(
                answer,
                refusal,
                writes.stream().<StreamWrite<?>>map(StreamWrite::of).toList());
    }

    /** An id that the command in the latest {@link #when} drew, counting from 0. */
    protected final String newId(int index) {
        return newIds.get(index);
    }

    /** The slot of the first notification at this instant, under the id that the command drew at this index. */
    protected final Notification.Identity newNotification(int idIndex) {
        return new Notification.Identity(newId(idIndex), now() * Notification.SEQUENCES_PER_MILLISECOND);
    }

    /** The claim of a command that drew its token first and the token's salt second. */
    protected final CardClaimed newClaim(String owner) {
        return new CardClaimed(owner, SecretHash.of(newId(0), newId(1).replace("-", "")), Claim.DEFAULT_TTL.toMillis());
    }
}
