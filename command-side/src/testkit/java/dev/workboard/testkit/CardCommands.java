package dev.workboard.testkit;

import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.CompleteCard;
import dev.workboard.command.card.Target;
import dev.workboard.command.card.UpdateCard;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Status;
import java.util.List;

/** The commonest card commands, as an operator would send them with nothing optional given. */
public final class CardCommands {
    private CardCommands() {}

    public static Fields titled(String title) {
        return Fields.NONE.with(Field.TITLE, title);
    }

    public static ClaimCard claim(CardId id, String owner) {
        return new ClaimCard(id, owner, null, null);
    }

    public static CompleteCard complete(CardId id) {
        return new CompleteCard(Target.of(id), null, null, null, List.of(), null, null);
    }

    public static UpdateCard move(CardId id, Status status) {
        return new UpdateCard(Target.of(id), CardPatch.of(Fields.NONE).with(status));
    }

    public static UpdateCard edit(CardId id, Fields fields) {
        return new UpdateCard(Target.of(id), CardPatch.of(fields));
    }
}
