package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Execution;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.ExecutionCleared;
import dev.workboard.domain.card.WorkEvent.ExecutionRecorded;
import dev.workboard.domain.workspace.Workspace;
import dev.workboard.domain.workspace.WorkspacePatch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a caller gave to create or update a card. Anything absent is kept, or gets its default. */
public record CardPatch(
        Fields fields,
        @Nullable Status status,
        @Nullable Long position,
        @Nullable WorkspacePatch workspace,
        @Nullable ValuePatch<Execution> execution,
        MetadataPatch metadata) {

    public static CardPatch of(Fields fields) {
        return new CardPatch(fields, null, null, null, null, MetadataPatch.NONE);
    }

    public CardPatch with(Fields newFields) {
        return new CardPatch(newFields, status, position, workspace, execution, metadata);
    }

    public CardPatch with(Status newStatus) {
        return new CardPatch(fields, newStatus, position, workspace, execution, metadata);
    }

    /** The fields, with the workspace merged into the one that the card has. */
    Fields fieldsOver(@Nullable Workspace current) {
        if (workspace == null) {
            return fields;
        }
        Workspace merged = workspace.applyTo(current);
        // Writing a card's metadata back as it is must not lend it the writer's authority.
        return workspace.inMetadata() && merged.equals(current)
                ? fields.without(Field.WORKSPACE_ACCESS)
                : fields.with(Field.WORKSPACE, merged);
    }

    /** Adds the events of an update. Holds are judged by the card as the patch leaves it. */
    CardWrite applyTo(CardWrite write, Call call) {
        Card before = write.card();
        Fields changes = fieldsOver(before.get(Field.WORKSPACE));
        boolean reopened = before.status() == Status.DONE && status != null && status != Status.DONE;
        write.move(status, position).edit(reopened ? changes.without(Field.COMPLETED_AT) : changes);
        if (status != null) {
            write.refuseIfHeld(before.status(), status);
        }
        Execution old = before.execution();
        Execution wanted = old;
        if (execution != null) {
            wanted = execution.value();
        } else if (old != null
                && fields.mentions(Field.SESSION_KEY)
                && !Objects.equals(old.sessionKey(), fields.get(Field.SESSION_KEY))) {
            wanted = old.linkedTo(fields.get(Field.SESSION_KEY), old.runId(), call.now());
        }
        metadata.applyTo(write, call);
        return Objects.equals(old, wanted)
                ? write
                : write.add(wanted == null ? new ExecutionCleared() : new ExecutionRecorded(wanted));
    }
}
